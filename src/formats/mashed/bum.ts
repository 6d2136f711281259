import type { Sounds } from '../../assets/sounds';
import type { Format } from '../format';

const CUSTOMARY_RATE = 22_050;

function asSound(name: string, size: number): Sounds {
  const packets = { offset: 0, size, packetSize: size, packetStride: size };
  const clip = { name, rate: CUSTOMARY_RATE, channels: 1, frames: size >> 1, packets, isRateGuessed: true };
  return { kind: 'sounds', isBank: false, clips: [{ ...clip, codec: 'pcm16' }] };
}

export const bum: Format = {
  id: 'bum',
  label: 'BUM data',
  kind: 'sound',
  names: /\.bum$/i,
  read: ({ name, source }) => Promise.resolve([asSound(name, source.size)]),
};
