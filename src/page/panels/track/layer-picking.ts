import { type Camera, Vector3 } from 'three';
import { type LayerItem, type Link, squaredDistanceToSegment } from '../../../games/mashed/assets/track';
import type { Pointing } from '../model/render/scene-contents';

/** How near to a line, in pixels, the pointer counts as being on it. */
const REACH = 6;

export interface PinBox {
  item: LayerItem;
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Projects a point to the canvas's pixels. Returns undefined for a point behind the camera or beyond its range. */
export function onScreen(
  points: ArrayLike<number>,
  at: number,
  camera: Camera,
  canvas: Pick<HTMLElement, 'clientWidth' | 'clientHeight'>,
): Vector3 | undefined {
  const point = new Vector3().fromArray(points, at).project(camera);
  return Math.abs(point.z) < 1
    ? point.set(((point.x + 1) / 2) * canvas.clientWidth, ((1 - point.y) / 2) * canvas.clientHeight, point.z)
    : undefined;
}

/** An item under the pointer. The link leads to the very row, where the item is made of many. */
export interface LayerPick {
  item: LayerItem;
  link: Link;
}

function linkTo({ link, rows }: LayerItem, primitive: number): Link {
  return rows ? { ...link, item: `${link.item}${rows[primitive]}` } : link;
}

/** Finds what the pointer is on. Pins come first, then the nearest line, then surfaces. */
export function layerItemAt(
  { x, y, ray, camera, canvas }: Pointing,
  items: LayerItem[],
  pins: PinBox[],
): LayerPick | undefined {
  const pin = pins.find(
    ({ left, top, width, height }) => x >= left && x <= left + width && y >= top && y <= top + height,
  );
  if (pin) return { item: pin.item, link: pin.item.link };

  let best: { item: LayerItem; primitive: number; distance: number } | undefined;
  const size = { clientWidth: canvas.clientWidth, clientHeight: canvas.clientHeight };
  for (const item of items) {
    for (let at = 0; item.lines && at < item.lines.length; at += 6) {
      const [from, to] = [onScreen(item.lines, at, camera, size), onScreen(item.lines, at + 3, camera, size)];
      const distance =
        from && to ? squaredDistanceToSegment(x, y, from.x, from.y, to.x, to.y) : Number.POSITIVE_INFINITY;
      if (distance < (best?.distance ?? REACH ** 2)) best = { item, primitive: at / 6, distance };
    }
  }
  const [a, b, c, hit] = [0, 1, 2, 3].map(() => new Vector3());
  for (const item of best ? [] : items) {
    for (let at = 0; item.triangles && at < item.triangles.length; at += 9) {
      if (
        !ray.ray.intersectTriangle(
          a.fromArray(item.triangles, at),
          b.fromArray(item.triangles, at + 3),
          c.fromArray(item.triangles, at + 6),
          false,
          hit,
        )
      )
        continue;
      const distance = hit.distanceTo(ray.ray.origin);
      if (!best || distance < best.distance) best = { item, primitive: at / 9, distance };
    }
  }
  return best && { item: best.item, link: linkTo(best.item, best.primitive) };
}
