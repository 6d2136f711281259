import { hex, ProblemError } from '../assets/problem';
import { isWithinLimit } from './binary/limits';
import { looksLikeText, text } from './common/text';
import type { Format, Probe } from './format';
import type { FormatRegistry } from './registry';

/** The first format whose signature the file has. Most files cost no read beyond their head. */
async function bySignature(probe: Probe, { all }: FormatRegistry): Promise<Format | undefined> {
  const byHead = all.find((format) => format.hasSignature?.(probe));
  // A format of unknown kind is only named, so one that opens the file is worth looking further for.
  if (byHead?.names.test(probe.name) && !byHead.hasWeakSignature && byHead.kind !== 'unknown') return byHead;
  for (const format of all)
    if (format === byHead || (format.hasDistantSignature && (await format.hasDistantSignature(probe)))) return format;
  return undefined;
}

/** Goes by a file's content first, and by its name second. Throws if the name promises a format that the content is not. */
export async function recognise(probe: Probe, formats: FormatRegistry): Promise<Format | undefined> {
  const signed = await bySignature(probe, formats);
  if (signed) return signed;
  const named = formats.byName(probe.name);
  const isNameEnough = named && named !== text && !named.hasSignature && !named.hasDistantSignature;
  if (isNameEnough && (probe.size > 0 || named.kind === 'text')) return named;
  // Where only its first bytes suggest text, a file that is too large to show as text is unknown rather than faulty.
  const mayBeText = probe.size > 0 && (named !== undefined || isWithinLimit('text bytes', probe.size));
  if (mayBeText && looksLikeText(probe.head)) return text;
  if (!named || named === text) return named;
  const start = Array.from(probe.head.subarray(0, 8), (byte) => hex(byte, 2).slice(2)).join(' ');
  const found = probe.size === 0 ? 'it is empty' : `its ${probe.size} bytes begin ${start}, which no known format does`;
  const message = `its name says “${named.label}”, but ${found}.`;
  throw new ProblemError({ kind: 'damaged', code: 'misnamed', offset: 0, message });
}
