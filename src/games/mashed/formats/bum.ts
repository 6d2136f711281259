import type { Asset } from '../../../core/assets/asset';
import type { RgbaLevel } from '../../../core/assets/pictures';
import type { Sounds } from '../../../core/assets/sounds';
import type { Reader } from '../../../core/formats/binary/reader';
import { type Format, whole } from '../../../core/formats/format';
import type { BumpMap } from '../assets/bump-map';

const CUSTOMARY_RATE = 22_050;
const BUMP_SIDES = [128, 64, 32];
const BUMP_SIZE = BUMP_SIDES.reduce((size, side) => size + side * side * 2, 0);

function asSound(name: string, size: number): Sounds {
  const packets = { offset: 0, size, packetSize: size, packetStride: size };
  const clip = { name, rate: CUSTOMARY_RATE, channels: 1, frames: size >> 1, layout: packets, isRateGuessed: true };
  return { kind: 'sounds', isBank: false, clips: [{ ...clip, codec: 'pcm16' }] };
}

function asBumpMap(reader: Reader, name: string): BumpMap {
  const levels = BUMP_SIDES.map((side): RgbaLevel => {
    const texels = reader.bytes(side * side * 2, `samples, or a level of ${side} × ${side}`);
    const data = new Uint8Array(side * side * 4).map((_, at) =>
      at & 2 ? 255 : texels[(at >> 2) * 2 + (at & 1)] ^ 128,
    );
    return { encoding: 'rgba', width: side, height: side, data };
  });
  return { kind: 'bump', frames: [{ name, levels }] };
}

/** Nothing says what these are. Other tools play them as sound, but their size is that of a picture. */
function readBum(reader: Reader, name: string): Asset[] {
  const sound = asSound(name, reader.remaining);
  if (reader.remaining === BUMP_SIZE) return [sound, asBumpMap(reader, name)];
  reader.warn({ kind: 'damaged', message: `it has ${reader.remaining} bytes, and the game’s all have ${BUMP_SIZE}.` });
  reader.skipRest('samples');
  return [sound];
}

export const bum: Format = { id: 'bum', label: 'BUM data', kind: 'sound', names: /\.bum$/i, read: whole(readBum) };
