export interface Token {
  kind: 'number' | 'string' | 'name' | 'symbol' | 'end';
  text: string;
  line: number;
}

/** In Lua 4 a comment always ends with its line, even one that starts `--[[`. */
const TOKEN =
  /(\s+|--.*|\x1a)|((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\[\[[^]*?(?:\]\]|$))|([a-z_]\w*)|\.\.|[^]/gi;
const ESCAPES: Partial<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };

function stringValue(literal: string): string {
  if (literal.startsWith('[')) return literal.slice(2, -2);
  return literal
    .slice(1, -1)
    .replace(/\\(\d{1,3}|.)/g, (_, code: string) =>
      /\d/.test(code) ? String.fromCharCode(Number(code)) : (ESCAPES[code] ?? code),
    );
}

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  for (const [text, space, number, string, name] of source.replace(/\r\n?/g, '\n').matchAll(TOKEN)) {
    if (string) tokens.push({ kind: 'string', text: stringValue(string), line });
    else if (!space) tokens.push({ kind: number ? 'number' : name ? 'name' : 'symbol', text, line });
    if (space ?? string) line += text.split('\n').length - 1;
  }
  tokens.push({ kind: 'end', text: 'the end of the file', line });
  return tokens;
}
