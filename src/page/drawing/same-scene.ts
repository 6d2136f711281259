import type { Scene } from '../../core/assets/scene';

/** Compares a word at a time where it can, because a track has tens of megabytes of textures. */
function isSameMemory(a: ArrayBufferView, b: ArrayBufferView): boolean {
  if (a.byteLength !== b.byteLength) return false;
  const isAligned = (a.byteOffset | b.byteOffset | a.byteLength) % 4 === 0;
  const [one, other] = [a, b].map(({ buffer, byteOffset, byteLength }) =>
    isAligned ? new Int32Array(buffer, byteOffset, byteLength / 4) : new Uint8Array(buffer, byteOffset, byteLength),
  );
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}

/** Whether two results of a worker hold the same: plain objects, arrays, maps and typed arrays, without cycles. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || a.constructor !== b.constructor) return false;
  if (ArrayBuffer.isView(a) && ArrayBuffer.isView(b)) return isSameMemory(a, b);
  if (a instanceof Map && b instanceof Map)
    return a.size === b.size && [...a].every(([key, value]) => isSameData(value, b.get(key)));
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((one, at) => isSameData(one, b[at]));
  return isSameData(Object.entries(a), Object.entries(b));
}

/**
 * Whether what is on the GPU for `drawn` serves for `next` too, once the instances of the placements in `movable` are
 * set. A scene arrives first without the textures that are far from it, so after a move those may be lacking.
 */
export function differsOnlyInInstances(drawn: Scene, next: Scene, movable: number[], hasMoved: boolean): boolean {
  const rest = (scene: Scene): Scene => ({
    ...scene,
    placements: scene.placements.map((placement, index) =>
      movable.includes(index) ? { ...placement, instances: [] } : placement,
    ),
    textures: new Map([...scene.textures].filter(([name]) => !hasMoved || next.textures.has(name))),
    missingTextures: hasMoved ? [] : scene.missingTextures,
  });
  return isSameData(rest(drawn), rest(next));
}
