import type { Asset } from '../../../core/assets/asset';
import { type Problem, ProblemError } from '../../../core/assets/problem';
import { checkLimit } from '../../../core/formats/binary/limits';
import { latin1 } from '../../../core/formats/binary/reader';
import { looksLikeText, readText } from '../../../core/formats/common/text';
import type { Format } from '../../../core/formats/format';
import {
  type Call,
  FIRST_SCENARIO_FUNCTION,
  lackingFunctionProblems,
  quoted,
  type ScriptValue,
} from '../assets/script';
import { LONGEST_STRING, type Token, tokensOf } from './lua-tokens';

const BLOCK_DEPTHS: Partial<Record<string, number>> = { if: 1, do: 1, function: 1, repeat: 1, end: -1, until: -1 };
const BLOCK_WORDS = ['if', 'do', 'for', 'while', 'function', 'repeat'];

type Operator = { priority: number; apply(a: ScriptValue, b: ScriptValue): ScriptValue };
const OPERATORS = new Map<string, Operator>([
  ['..', { priority: 1, apply: (a, b) => `${a}${b}`.slice(0, LONGEST_STRING) }],
  ['+', { priority: 2, apply: (a, b) => Number(a) + Number(b) }],
  ['-', { priority: 2, apply: (a, b) => Number(a) - Number(b) }],
  ['*', { priority: 3, apply: (a, b) => Number(a) * Number(b) }],
  ['/', { priority: 3, apply: (a, b) => Number(a) / Number(b) }],
  ['^', { priority: 5, apply: (a, b) => Number(a) ** Number(b) }],
]);
const NEGATION_PRIORITY = 4;

/** Works out calls, locals and arithmetic. Anything else is skipped, one statement at a time, with a warning. */
class ScriptReader {
  readonly calls: Call[] = [];
  private readonly names = new Map<string, ScriptValue>();
  private at = 0;
  private scenarioCount = 0;
  /** The token at which the last skipped statement failed. */
  private lastFailure = 0;

  constructor(
    private readonly tokens: Token[],
    private readonly warn: (problem: Problem) => void,
  ) {
    while (this.next.kind !== 'end') {
      const [start, callCount] = [this.at, this.calls.length];
      try {
        if (!this.accept(';')) this.statement();
      } catch (error) {
        if (!(error instanceof ProblemError)) throw error;
        this.calls.length = callCount;
        this.warn({ ...error.problem, line: tokens[start].line });
        this.skipStatement(start);
      }
    }
  }

  private get next(): Token {
    return this.tokens[this.at];
  }

  private accept(text: string): boolean {
    const isThere = this.next.text === text && this.next.kind !== 'string';
    if (isThere) this.at++;
    return isThere;
  }

  private fail(expected: string): never {
    throw new ProblemError({
      kind: 'unsupported',
      message: `this statement is skipped: expected ${expected}, but found ${quoted(this.next.text)}.`,
    });
  }

  private listOf<Item>(read: () => Item): Item[] {
    const items = [read()];
    while (this.accept(',')) items.push(read());
    return items;
  }

  private name(): string {
    if (this.next.kind !== 'name' || BLOCK_WORDS.includes(this.next.text)) this.fail('a call, a name or a value');
    return this.tokens[this.at++].text;
  }

  private statement(): void {
    const isLocal = this.accept('local');
    const { line } = this.next;
    const names = this.listOf(() => this.name());
    if (!isLocal && names.length === 1 && this.call(names[0], line, 0)) return;
    const values = this.accept('=') ? this.listOf(() => this.expression(0, 0)) : isLocal ? [] : this.fail('( or =');
    for (const [index, name] of names.entries()) this.names.set(name, values[index] ?? 0);
  }

  private call(name: string, line: number, depth: number): boolean {
    let values: ScriptValue[] = [];
    const isNil: boolean[] = [];
    if (this.next.kind === 'string') values = [this.tokens[this.at++].text];
    else if (!this.accept('(')) return false;
    else if (!this.accept(')')) {
      values = this.listOf(() => {
        const [start, { kind, text }] = [this.at, this.next];
        const value = this.expression(0, depth + 1);
        isNil.push(kind === 'name' && this.at === start + 1 && !this.names.has(text));
        return value;
      });
      if (!this.accept(')')) this.fail(', or )');
    }
    const nils = isNil.flatMap((is, index) => (is ? index : []));
    const call: Call = { name, values, line, ...(nils.length > 0 && { nils }) };
    for (const problem of lackingFunctionProblems([call])) this.warn(problem);
    this.calls.push(call);
    if (name === 'Physics_Scenario_Create') this.scenarioCount++;
    return true;
  }

  /** What the call that was just read returns. Only the results that make up a sequence are known. */
  private resultOf(name: string): number {
    if (name === 'Physics_Scenario_Create') return this.scenarioCount - 1;
    return name === 'Physics_Scenario_Get_Function' ? FIRST_SCENARIO_FUNCTION : 0;
  }

  private expression(leastPriority: number, depth: number): ScriptValue {
    checkLimit('nesting depth', depth);
    let value = this.operand(depth + 1);
    for (let operator = this.operator(); operator && operator.priority > leastPriority; operator = this.operator()) {
      const bindsRight = this.tokens[this.at++].text === '^';
      value = operator.apply(value, this.expression(operator.priority - Number(bindsRight), depth + 1));
    }
    return value;
  }

  private operator(): Operator | undefined {
    return this.next.kind === 'symbol' ? OPERATORS.get(this.next.text) : undefined;
  }

  private operand(depth: number): ScriptValue {
    const { kind, text, line } = this.next;
    if (kind === 'number' || kind === 'string') return (this.at++, kind === 'number' ? Number(text) : text);
    if (this.accept('-')) return -Number(this.expression(NEGATION_PRIORITY, depth));
    if (this.accept('(')) {
      const value = this.expression(0, depth);
      return this.accept(')') ? value : this.fail(')');
    }
    // The engine reads a name that was never set as 0.
    const name = this.name();
    return this.call(name, line, depth) ? this.resultOf(name) : (this.names.get(name) ?? 0);
  }

  /**
   * Skips to the next line that starts with a name and is outside any block, since a block may never run. It does not stop among
   * tokens that an earlier statement failed on too, or a broken list would be read again from each of its lines.
   */
  private skipStatement(start: number): void {
    const earliest = Math.max(start + 1, this.lastFailure);
    this.lastFailure = Math.max(this.lastFailure, this.at);
    let depth = 0;
    for (this.at = start; this.next.kind !== 'end'; this.at++) {
      const { kind, text, line } = this.next;
      if (kind !== 'name') continue;
      if (this.at >= earliest && depth <= 0 && line > this.tokens[this.at - 1].line && text !== 'do') return;
      depth += Object.hasOwn(BLOCK_DEPTHS, text) ? (BLOCK_DEPTHS[text] ?? 0) : 0;
    }
  }
}

export const lua: Format = {
  id: 'lua',
  label: 'Lua script',
  kind: 'text',
  names: /\.lua$/i,
  isSearchable: true,
  async read(file) {
    const { bytes, reader } = await readText(file);
    const text: Asset = { kind: 'text', bytes, syntax: 'lua' };
    if (!looksLikeText(bytes.subarray(0, 16))) {
      reader.warn({
        kind: 'unsupported',
        message: 'this script is compiled, or saved as UTF-16 (“Unicode”). Save it as ANSI or UTF-8 text.',
      });
      return [text];
    }
    // Each byte is one character, as in the game, so that names match an archive's. Notepad may add a byte order mark.
    const source = latin1(bytes).replace(/^\xef\xbb\xbf/, '');
    const calls = reader.attempt(
      'its calls are not read',
      () => new ScriptReader(tokensOf(source), (problem) => reader.warn(problem)).calls,
    );
    return [text, { kind: 'script', calls: calls ?? [] }];
  },
};
