import type { Size } from '../../common/use-size';

export const SIDE_LIMITS = { min: 16, max: 7680 };
/** A video is held in memory until it is saved. */
export const SECONDS_LIMITS = { min: 1, max: 120 };
const LONGEST_VIDEO_SIDE = 4096;

export const PICTURE_SIZES: Record<string, Size> = {
  'Full HD': { width: 1920, height: 1080 },
  '1440p': { width: 2560, height: 1440 },
  '4K': { width: 3840, height: 2160 },
  '8K': { width: 7680, height: 4320 },
  Square: { width: 2160, height: 2160 },
  Phone: { width: 1440, height: 3120 },
};

export const VIDEO_FORMATS = [
  { name: '720p', shortSide: 720, rate: 30 },
  { name: '1080p', shortSide: 1080, rate: 60 },
  { name: '4K', shortSide: 2160, rate: 60 },
];

/** A video has the picture's shape, which is what the screen shows. Encoders need even sides. */
export function videoSize({ width, height }: Size, shortSide: number): Size {
  const scale = Math.min(shortSide / Math.min(width, height), LONGEST_VIDEO_SIDE / Math.max(width, height));
  const even = (side: number): number => Math.round((side * scale) / 2) * 2;
  return { width: even(width), height: even(height) };
}
