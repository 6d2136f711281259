export const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,!?-: ';

/** Each letter is five rows of five dots, and each row is one base-32 digit. */
const SHAPES = `ehvhh uhuhu fgggf uhhhu vgugv vgugg fgjhf hhvhh v444v 722ic hisih ggggv hrlhh hpljh ehhhe uhugg ehlid
  uhuih fge1u v4444 hhhhe hhha4 hhlrh ha4ah ha444 v248v ejlpe 4c44e u1egv u161u iiv22 vgu1u eguhe v1244 ehehe ehf1e
  00004 00048 44404 eh604 00e00 04040 00000`.split(/\s+/);

/** Whether a point lies on `text`. Coordinates are in dots, and each letter is six wide and five high. */
export function isInked(text: string, x: number, y: number): boolean {
  if (x < 0 || y < 0 || y >= 5 || x >= text.length * 6) return false;
  const shape = SHAPES[LETTERS.indexOf(text[Math.floor(x / 6)])] ?? '00000';
  return ((Number.parseInt(shape[Math.floor(y)], 32) << 1) & (32 >> Math.floor(x % 6))) !== 0;
}
