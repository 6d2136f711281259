import type { Box, Floats, Vector } from '../../../assets/model';
import { checkLimit } from '../../binary/limits';
import type { Reader } from '../../binary/reader';
import { findChunk, readStruct } from '../chunk';
import { CHUNK } from '../chunk-types';

const KNOWN_LAYOUT = 0x37002;
const IS_SPLIT = 0xff;

/** Writers differ on which corner comes first. */
export function boxOf(corners: Floats): Box {
  const corner = (pick: (a: number, b: number) => number): Vector => [
    pick(corners[0], corners[3]),
    pick(corners[1], corners[4]),
    pick(corners[2], corners[5]),
  ];
  return { min: corner(Math.min), max: corner(Math.max) };
}

/** The boxes of the tree's leaves. Other versions of the plugin are passed over. */
export function readCollisionTree(reader: Reader): Box[] {
  if (reader.peekU32() !== KNOWN_LAYOUT) {
    reader.skipRest('collision data of another version');
    return [];
  }
  reader.u32('version');
  const fields = readStruct(findChunk(reader, CHUNK.COLLTREE).body);
  const flags = fields.u32('flags');
  const whole = boxOf(fields.f32s(6, 'box'));
  const entries = fields.u32('entry count');
  const splitCount = fields.count('split count', 16);
  const sides = fields.list(splitCount * 2, () => ({
    axis: (fields.u8('axis') >> 2) % 3,
    count: fields.u8('count'),
    index: fields.u16('index'),
    value: fields.f32('value'),
  }));
  if (flags & 1) fields.skip(entries * 2, 'triangle order');

  const visited = new Set<number>();
  const leavesOf = (split: number, box: Box, depth: number): Box[] => {
    if (split >= splitCount || visited.has(split))
      throw fields.damaged(
        `split ${split} is an index out of range, or is used twice.`,
        fields.offset,
        'index out of range',
      );
    visited.add(split);
    checkLimit('nesting depth', depth);
    return (['max', 'min'] as const).flatMap((bound, side) => {
      const { axis, count, index, value } = sides[split * 2 + side];
      const part: Box = { min: [...box.min], max: [...box.max] };
      part[bound][axis] = value;
      return count === IS_SPLIT ? leavesOf(index, part, depth + 1) : count > 0 ? [part] : [];
    });
  };
  return splitCount > 0 ? leavesOf(0, whole, 0) : [whole];
}
