// Reads floats that must be numbers. A file gets only one warning for NaN and infinity, since they come in runs.
import type { Floats } from '../../assets/model';
import type { Reader } from './reader';

export function warnOfNonFinite(reader: Reader, message: string, offset: number): void {
  if (reader.warnings.some(({ code }) => code === 'not a number')) return;
  reader.warn({ kind: 'damaged', code: 'not a number', message, offset });
}

/** The index of the first NaN or infinity, or -1. */
export function firstNonFinite(values: Floats): number {
  let at = 0;
  // One test serves four values, since their sum is finite only if they all are.
  while (at + 4 <= values.length && Number.isFinite(values[at] + values[at + 1] + values[at + 2] + values[at + 3]))
    at += 4;
  while (at < values.length && Number.isFinite(values[at])) at++;
  return at < values.length ? at : -1;
}

/** The value is returned as it is stored, so that a table can show it. */
export function readNumber(reader: Reader, name: string): number {
  const value = reader.f32(name);
  if (!Number.isFinite(value))
    warnOfNonFinite(reader, `expected a number for ${name}, but found ${value}.`, reader.offset - 4);
  return value;
}

/** The values are returned as they are stored, so that a table can show them. */
export function readNumbers(reader: Reader, count: number, name: string): Floats {
  const { offset } = reader;
  const values = reader.f32s(count, name);
  const at = firstNonFinite(values);
  if (at >= 0) warnOfNonFinite(reader, `expected numbers for ${name}, but found ${values[at]}.`, offset + at * 4);
  return values;
}

/** For values that are drawn or exported, where NaN would spoil everything that they touch. It is read as 0. */
export function readFinite(reader: Reader, count: number, name: string): Floats {
  const values = readNumbers(reader, count, name);
  return firstNonFinite(values) < 0 ? values : values.map((value) => (Number.isFinite(value) ? value : 0));
}
