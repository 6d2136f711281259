import { useFrame } from '@react-three/fiber';
import { type ReactNode, type RefObject, useMemo } from 'react';
import type { RgbaLevel } from '../../../core/assets/pictures';
import type { Layer, LayerItem } from '../../../games/mashed/assets/track';
import { prepareCanvas } from '../common/canvas';
import { imageDataOf } from '../common/thumbnail';
import { Lines } from '../model/render/lines';
import { Tint } from '../model/render/tint';
import { onScreen, type PinBox } from './layer-picking';
import { useSteady } from './use-steady';

const [ICON_SIZE, LABEL_HEIGHT] = [28, 16];

/** The selected item's lines are drawn apart, in another colour, which their usual one would cover. */
export const withoutLinesOf = (item: LayerItem | undefined, layer: Layer): Layer =>
  item?.lines && layer.items.includes(item)
    ? { ...layer, items: layer.items.filter((other) => other !== item) }
    : layer;

/** Draws a layer's lines and triangles. Items of one colour are merged, so that they take one draw call. */
export function LayerShapes({ layer: latest }: { layer: Layer }): ReactNode {
  // Every edit gives new layers, and only those that it has changed are uploaded again.
  const layer = useSteady(latest);
  const groups = useMemo(
    () =>
      Array.from(
        Map.groupBy(layer.items, ({ colour }) => colour),
        ([colour, items]) => {
          const join = (shape: 'lines' | 'triangles') =>
            Float32Array.from(items.flatMap((item) => Array.from(item[shape] ?? [])));
          return { colour, lines: join('lines'), triangles: join('triangles') };
        },
      ),
    [layer],
  );
  return groups.flatMap(({ colour, lines, triangles }) => [
    lines.length > 0 && <Lines key={`${colour} lines`} ends={lines} colour={colour} width={2} />,
    triangles.length > 0 && <Tint key={colour} corners={triangles} colour={colour} opacity={0.6} />,
  ]);
}

const icons = new WeakMap<RgbaLevel, OffscreenCanvas>();

function drawableIcon(icon: RgbaLevel): OffscreenCanvas {
  const canvas = icons.get(icon) ?? new OffscreenCanvas(icon.width, icon.height);
  if (!icons.has(icon)) canvas.getContext('2d')?.putImageData(imageDataOf(icon), 0, 0);
  icons.set(icon, canvas);
  return canvas;
}

const overlap = (a: PinBox, b: PinBox): boolean =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

/**
 * Draws labels and icons on a flat canvas over the 3D view, and records their boxes for picking. Where two would
 * overlap, an icon wins over a label, and then the nearer one wins.
 */
export function Pins({
  items,
  canvas,
  boxes,
}: {
  items: LayerItem[];
  canvas: RefObject<HTMLCanvasElement | null>;
  boxes: PinBox[];
}): null {
  useFrame(({ camera, size }) => {
    const context = prepareCanvas(canvas.current, size);
    boxes.length = 0;
    if (!context) return;
    camera.updateMatrixWorld();
    Object.assign(context, { font: '600 11px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' });
    const pins = items.flatMap((item) => {
      const point =
        item.pin && onScreen(item.pin.at, 0, camera, { clientWidth: size.width, clientHeight: size.height });
      return item.pin && point ? { item, point, ...item.pin } : [];
    });
    for (const { item, point, text, icon } of pins.sort(
      (a, b) => Number(!a.icon) - Number(!b.icon) || a.point.z - b.point.z,
    )) {
      const [width, height] = icon ? [ICON_SIZE, ICON_SIZE] : [context.measureText(text).width + 8, LABEL_HEIGHT];
      const box = { item, width, height, left: point.x - width / 2, top: point.y - height - 2 };
      if (boxes.some((other) => overlap(box, other))) continue;
      boxes.push(box);
      context.fillStyle = '#14161acc';
      context.beginPath();
      context.roundRect(box.left, box.top, width, height, 4);
      context.fill();
      context.fillStyle = item.colour;
      if (icon) context.drawImage(drawableIcon(icon), box.left + 2, box.top + 2, width - 4, height - 4);
      else context.fillText(text, point.x, box.top + height / 2 + 0.5);
    }
  });
  return null;
}
