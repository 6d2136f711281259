/** A pseudo-random number from 0 to 1, which is always the same for the same integers. */
export function hash(x: number, y = 0): number {
  const mixed = Math.imul(Math.imul(x, 374_761_393) ^ Math.imul(y + 17, 668_265_263), 1_274_126_177);
  return (Math.imul(mixed ^ (mixed >>> 15), 1_103_515_245) >>> 8) / 2 ** 24;
}

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

export function smoothstep(low: number, high: number, value: number): number {
  const share = Math.max(0, Math.min(1, (value - low) / (high - low)));
  return share * share * (3 - 2 * share);
}

/** Smooth noise from 0 to 1, which repeats every `period`. */
export function noise(x: number, y: number, period = 256): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const corner = (right: number, down: number): number =>
    hash((left + right) & (period - 1), (top + down) & (period - 1));
  const across = smoothstep(0, 1, x - left);
  return lerp(
    lerp(corner(0, 0), corner(1, 0), across),
    lerp(corner(0, 1), corner(1, 1), across),
    smoothstep(0, 1, y - top),
  );
}

export const range = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
