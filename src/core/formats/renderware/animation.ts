import type { Bytes } from '../../assets/address';
import type { Asset } from '../../assets/asset';
import type { Path, UvAnimation } from '../../assets/motion';
import { hex } from '../../assets/problem';
import { sceneOf } from '../../assets/scene';
import { numberColumns, type Table, tablesOf, textColumn } from '../../assets/tables';
import { readNumber, readNumbers } from '../binary/finite';
import type { Reader } from '../binary/reader';
import { Writer } from '../binary/writer';
import { type Format, whole } from '../format';
import { embeddedChunk, findChunk, readStruct, writeChunk, writeStruct } from './chunk';
import { rewriteChunks } from './chunk-tree';
import { CHUNK } from './chunk-types';

const VERSION = 0x100;
const KEY_TYPE = { node: 1, compressed: 2, uvMatrix: 0x1c0, uvParameters: 0x1c1 };
const NODE_KEY_SIZE = 36;

interface Key {
  time: number;
  values: number[];
}

function readHeader(body: Reader, allowed: number[]): { keyType: number; count: number; seconds: number } {
  body.u32('version');
  const keyType = body.u32('key type');
  if (!allowed.includes(keyType)) {
    throw body.unsupported(
      keyType === KEY_TYPE.compressed
        ? 'an animation with compressed keys.'
        : `an animation with keys of type ${hex(keyType)}.`,
    );
  }
  const count = body.count('key count', 32);
  body.u32('flags');
  return { keyType, count, seconds: readNumber(body, 'seconds') };
}

/** Each node's keys. The nodes' first keys come first; every other key points back, in units of `pointerStep`. */
function readCurves(body: Reader, count: number, valueCount: number, pointerStep: number): Key[][] {
  const keys = body.list(count, () => ({
    time: readNumber(body, 'time'),
    values: Array.from(readNumbers(body, valueCount, 'values')),
    previous: body.i32('previous key'),
  }));
  const firstLater = keys.findIndex(
    ({ time, previous }, index) => index > 0 && (time > keys[0].time || (previous === 0 && keys.at(-1)?.time === time)),
  );
  const curves = keys.slice(0, firstLater < 0 ? count : firstLater).map((key): Key[] => [key]);
  const curveOf = [...curves];
  let firstEarly: number | undefined;
  for (const key of keys.slice(curves.length)) {
    const curve = curves.length === 1 ? curves[0] : curveOf[key.previous / pointerStep];
    if (!curve)
      throw body.damaged(
        `key ${curveOf.length} points back to ${key.previous}, which is no key.`,
        body.base,
        'index out of range',
      );
    if (key.time < curve[curve.length - 1].time) firstEarly ??= curveOf.length;
    curve.push(key);
    curveOf.push(curve);
  }
  if (firstEarly !== undefined)
    body.warn({ kind: 'damaged', offset: body.base, message: `key ${firstEarly} is earlier than the key before it.` });
  return curves;
}

function readAnimation(reader: Reader, name: string): Asset[] {
  const { body } = findChunk(reader, CHUNK.ANIMATION);
  const { count, seconds } = readHeader(body, [KEY_TYPE.node]);
  const curves = readCurves(body, count, 7, NODE_KEY_SIZE);
  const guides = curves.map((keys, node) => ({
    kind: 'path' as const,
    name: curves.length > 1 ? `node ${node}` : name,
    keys: {
      seconds,
      times: keys.map(({ time }) => time),
      rotations: Float32Array.from(keys.flatMap(({ values }) => values.slice(0, 4))),
      positions: Float32Array.from(keys.flatMap(({ values }) => values.slice(4))),
    },
  }));
  const tables = tablesOf(
    {
      name: 'Keys',
      columns: numberColumns('Node', 'Time', 'X', 'Y', 'Z', 'Rotation X', 'Rotation Y', 'Rotation Z', 'Rotation W'),
      rows: curves.flatMap((keys, node) =>
        keys.map(({ time, values }) => [node, time, ...values.slice(4), ...values.slice(0, 4)]),
      ),
    },
    { name: 'Header', columns: numberColumns('Seconds', 'Nodes', 'Keys'), rows: [[seconds, curves.length, count]] },
  );
  return [sceneOf([], guides), tables];
}

export function writeAnimation({ seconds, times, positions, rotations }: Path): Bytes {
  const body = new Writer().u32(VERSION, KEY_TYPE.node, times.length, 0).f32(seconds);
  for (const [key, time] of times.entries()) {
    body
      .f32(time, ...rotations.subarray(key * 4, key * 4 + 4), ...positions.subarray(key * 3, key * 3 + 3))
      .u32((key - 1) * NODE_KEY_SIZE);
  }
  return writeChunk(CHUNK.ANIMATION, [body]);
}

function readUvAnimation(reader: Reader): UvAnimation {
  const { body } = findChunk(reader, CHUNK.ANIMATION);
  const { keyType, count, seconds } = readHeader(body, [KEY_TYPE.uvMatrix, KEY_TYPE.uvParameters]);
  body.skip(4, 'unused');
  const name = body.name(32, 'name');
  const channels = body.u32s(8, 'channel of each node');
  const curves = readCurves(body, count, 6, 1).map((keys, node) => ({
    channel: channels[node] ?? 0,
    times: keys.map(({ time }) => time),
    values: keys.map(({ values }) => values),
  }));
  return { name, seconds, isMatrix: keyType === KEY_TYPE.uvMatrix, curves };
}

export const readUvDictionary = (body: Reader): UvAnimation[] =>
  body.list(readStruct(body).u32('animation count'), () => readUvAnimation(body));

export function uvTables(animations: UvAnimation[]): Table[] {
  const keysOf = (isMatrix: boolean, name: string, ...labels: string[]): Table => ({
    name,
    columns: [textColumn('Animation'), ...numberColumns('Channel', 'Time', ...labels, 'Offset U', 'Offset V')],
    rows: animations
      .filter((animation) => animation.isMatrix === isMatrix)
      .flatMap((animation) =>
        animation.curves.flatMap(({ channel, times, values }) =>
          times.map((time, key) => [animation.name, channel, time, ...values[key]]),
        ),
      ),
  });
  const keys = [
    keysOf(false, 'Keys', 'Angle', 'Scale U', 'Scale V', 'Skew'),
    keysOf(true, 'Matrix keys', 'U from U', 'V from U', 'U from V', 'V from V'),
  ];
  const summary = {
    name: 'Animations',
    columns: [textColumn('Name'), { name: 'Seconds' }],
    rows: animations.map(({ name, seconds }) => [name, seconds]),
  };
  return [...keys.filter(({ rows }) => rows.length > 0), summary];
}

/** One animation that slides a texture by `offset` in `seconds`. */
export function writeUvScroll(name: string, seconds: number, offset: [u: number, v: number]): Bytes {
  const body = new Writer().u32(VERSION, KEY_TYPE.uvParameters, 2, 0).f32(seconds).u32(0).name(name, 32).zeros(32);
  body
    .f32(0, 0, 1, 1, 0, 0, 0)
    .u32(-1)
    .f32(seconds, 0, 1, 1, 0, ...offset)
    .u32(0);
  return writeChunk(CHUNK.UVANIMDICT, [writeStruct(new Writer().u32(1)), writeChunk(CHUNK.ANIMATION, [body])]);
}

export const anm: Format = {
  id: 'anm',
  label: 'Animation',
  kind: 'motion',
  names: /\.anm$/i,
  embedded: embeddedChunk(CHUNK.ANIMATION, 'anm'),
  hasSignature: ({ word }) => word(0) === CHUNK.ANIMATION && word(12) === VERSION,
  read: whole(readAnimation),
  rewrite: rewriteChunks,
};
