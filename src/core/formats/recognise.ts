import { hex, ProblemError } from '../assets/problem';
import { looksLikeText, text } from './common/text';
import type { Format, Probe } from './format';
import type { FormatRegistry } from './registry';

/** By content first and name second. Throws when the name promises a format that the content is not. */
export function recognise(probe: Probe, formats: FormatRegistry): Format | undefined {
  const signed = formats.all.find((format) => format.hasSignature?.(probe));
  if (signed) return signed;
  const named = formats.byName(probe.name);
  if (named && named !== text && !named.hasSignature && (probe.size > 0 || named.kind === 'text')) return named;
  if (probe.size > 0 && looksLikeText(probe.head.subarray(0, 0x1000))) return text;
  if (!named || named === text) return named;
  const start = Array.from(probe.head.subarray(0, 8), (byte) => hex(byte, 2).slice(2)).join(' ');
  const found = probe.size === 0 ? 'it is empty' : `its ${probe.size} bytes begin ${start}, which no known format does`;
  const message = `its name says “${named.label}”, but ${found}.`;
  throw new ProblemError({ kind: 'damaged', code: 'misnamed', offset: 0, message });
}
