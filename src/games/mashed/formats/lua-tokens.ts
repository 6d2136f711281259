import { ProblemError } from '../../../core/assets/problem';

export interface Token {
  kind: 'number' | 'string' | 'name' | 'symbol' | 'end';
  text: string;
  line: number;
}

/** A longer string is cut. A script may use one string many times, and each use would cost its whole length. */
export const LONGEST_STRING = 4096;
const MOST_TOKENS = 1_000_000;

/**
 * One token, or only the opening of a string. A pattern for a whole string would use stack for each of its letters, and
 * would start again from each quotation mark of one that is not closed. In Lua 4 a comment always ends with its line,
 * even one that starts `--[[`.
 */
const TOKEN = /(\s+|--[^\n]*|\x1a)|((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)|(["']|\[\[)|([a-z_]\w*)|\.\.|[^]/iy;
const ESCAPES: Partial<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

/** Where a string ends, and its value if it is closed. */
interface Literal {
  end: number;
  value?: string;
}

const unescaped = (text: string): string =>
  text.replace(/\\(\d{1,3}|[^])/g, (_, code: string) =>
    /\d/.test(code) ? String.fromCharCode(Number(code)) : (ESCAPES[code] ?? code),
  );

/** A quoted string must close on its line, unless a backslash comes before the line's end. `start` is just past the quotation mark. */
function quotedString(source: string, start: number): Literal {
  const quote = source[start - 1];
  let at = start;
  while (at < source.length && source[at] !== quote && source[at] !== '\n') at += source[at] === '\\' ? 2 : 1;
  if (source[at] !== quote) return { end: Math.min(at, source.length) };
  // One letter of the value takes at most four of the source.
  return { end: at + 1, value: unescaped(source.slice(start, Math.min(at, start + 4 * LONGEST_STRING))) };
}

/** In Lua 4, strings in double brackets nest. `start` is just past the opening brackets. */
function bracketedString(source: string, start: number): Literal {
  for (let at = start, depth = 1; at < source.length; at++) {
    const letter = source[at];
    if ((letter !== '[' && letter !== ']') || source[at + 1] !== letter) continue;
    depth += letter === '[' ? 1 : -1;
    if (depth === 0) return { end: at + 2, value: source.slice(start, at) };
    at++;
  }
  return { end: source.length };
}

/** Takes time in proportion to the text's length, whatever the text is. */
export function tokensOf(script: string): Token[] {
  const source = script.replace(/\r\n?/g, '\n');
  const pattern = new RegExp(TOKEN);
  const tokens: Token[] = [];
  let line = 1;
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const [text, space, number, opening, name] = match;
    if (opening) {
      const { end, value } = (opening === '[[' ? bracketedString : quotedString)(source, pattern.lastIndex);
      pattern.lastIndex = end;
      tokens.push(
        value === undefined
          ? { kind: 'symbol', text: 'a string that is not closed', line }
          : { kind: 'string', text: value.slice(0, LONGEST_STRING), line },
      );
    } else if (!space) tokens.push({ kind: number ? 'number' : name ? 'name' : 'symbol', text, line });
    for (let at = match.index; at < pattern.lastIndex; at++) if (source[at] === '\n') line++;
    if (tokens.length > MOST_TOKENS)
      throw new ProblemError({
        kind: 'limit',
        code: 'viewer limit',
        message: 'it has more than a million names, values and symbols.',
      });
  }
  tokens.push({ kind: 'end', text: 'the end of the file', line });
  return tokens;
}
