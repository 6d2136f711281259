import type { Address } from './address';
import { PCM_NAMES, type PcmCodec } from './pcm';

export type Codec = PcmCodec | 'xbox-adpcm' | 'ps-adpcm' | 'xa' | 'mp2';

/** Where a clip's encoded bytes lie: `size` of them, `packetSize` at a time, every `packetStride`. */
export interface Packets {
  offset: number;
  size: number;
  packetSize: number;
  packetStride: number;
}

/** Describes a sound without holding its samples, which are decoded by range when they are needed. */
export interface Clip {
  name: string;
  rate: number;
  channels: number;
  frames: number;
  codec: Codec;
  /** For XA, where each sector's data starts. For MP2, the time stamp of its first frame. */
  layout: Packets | { sectors: Uint32Array; bits: 4 | 8 } | { firstStamp: number; stream: number };
  /** Set where its bytes are in another file than the one that describes it. */
  address?: Address;
  /** In PlayStation ADPCM, how many bytes of one channel come before the next channel's. */
  interleave?: number;
  isRateGuessed?: boolean;
}

/** The kind of part that a change to a clip has. */
export const CLIP = 'clip';

export interface Sounds {
  kind: 'sounds';
  clips: Clip[];
  /** A bank exports as a folder of numbered clips even when it holds one. */
  isBank: boolean;
  /** Whether its format has an editor that replaces clips. */
  isReplaceable?: boolean;
}

export const CODEC_NAMES: Record<Codec, string> = {
  ...PCM_NAMES,
  'xbox-adpcm': 'Xbox ADPCM',
  'ps-adpcm': 'PlayStation ADPCM',
  xa: 'XA ADPCM',
  mp2: 'MPEG Layer II',
};

export const secondsOf = ({ frames, rate }: Clip): number => frames / rate;

/** What an export and a change call a clip of a bank. The number tells apart clips that have the same name. */
export const numberedName = ({ name }: Pick<Clip, 'name'>, index: number): string =>
  `${String(index).padStart(3, '0')}_${name}`;

/** A clip that stores no rate takes the one that the user chose, if they chose one. */
export const atChosenRate = (clip: Clip, rate = 0): Clip => (clip.isRateGuessed && rate > 0 ? { ...clip, rate } : clip);
