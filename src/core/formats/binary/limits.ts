import { ProblemError } from '../../assets/problem';

const MB = 1 << 20;

/** The largest picture at four bytes a pixel, with room for its header or for a PNG's extra byte in each row. */
const WHOLE_FILE = 257 * MB;

/** Each limit is far above what any real file needs. They are listed in docs/limits.md. */
const LIMITS = {
  'picture side': 16_384,
  'picture pixels': 64 * MB,
  'bytes parsed at once': WHOLE_FILE,
  'unpacked bytes': WHOLE_FILE,
  'bytes of a WAV': 256 * MB,
  'bytes of a sound bank': 256 * MB,
  'bytes of an AVI': 256 * MB,
  'bytes in an archive that is edited': 256 * MB,
  'bytes of a ZIP entry': 16_384 * MB,
  'movie side': 4096,
  'pictures in a group': 1024,
  'bytes of a coded picture': 16 * MB,
  'sound channels': 256,
  'text bytes': 16 * MB,
  'archive entries': 100_000,
  'nesting depth': 64,
  'files in a mod': 100_000,
  'bytes in a mod': 4096 * MB,
  'files that a mod adds': 2000,
  'bytes that a mod changes': 1024 * MB,
  'triangles in a GLB': 500_000,
  'table rows': 1_000_000,
};

export const isWithinLimit = (limit: keyof typeof LIMITS, value: number): boolean => value <= LIMITS[limit];

export function checkLimit(limit: keyof typeof LIMITS, value: number): void {
  if (isWithinLimit(limit, value)) return;
  const [found, most] = [value, LIMITS[limit]].map((count) => count.toLocaleString('en'));
  throw new ProblemError({
    kind: 'limit',
    code: 'viewer limit',
    message: `${limit}: ${found} is more than the ${most} allowed.`,
  });
}

export function checkPictureSize(width: number, height: number): void {
  if (width <= 0 || height <= 0) {
    throw new ProblemError({ kind: 'damaged', message: `a picture cannot be ${width} × ${height} pixels.` });
  }
  checkLimit('picture side', Math.max(width, height));
  checkLimit('picture pixels', width * height);
}
