import type { Bytes } from '../../../core/assets/address';
import { latin1 } from '../../../core/formats/binary/reader';
import { tokensOf } from './lua-tokens';

/** What Lua 4's standard library has for running programs and writing files. Whether the game offers them is not known. */
const SYSTEM_FUNCTIONS = ['execute', 'openfile', 'readfrom', 'writeto', 'appendto', 'remove', 'rename'];
/** These would reach the same functions without naming them. */
const INDIRECT_FUNCTIONS = ['dostring', 'dofile', 'getglobal', 'rawgetglobal', 'globals', 'foreachvar', 'nextvar'];
const REFUSED = new Set([...SYSTEM_FUNCTIONS, ...INDIRECT_FUNCTIONS]);
const COMPILED_SIGNATURE = 0x1b;

export function scriptFault(name: string, bytes: Bytes): string | undefined {
  if (!/\.lua$/i.test(name)) return undefined;
  if (bytes[0] === COMPILED_SIGNATURE) return 'A mod may not hold a compiled script, which cannot be checked.';
  const used = tokensOf(latin1(bytes)).find(({ kind, text }) => kind === 'name' && REFUSED.has(text));
  return used && `Line ${used.line} uses “${used.text}”, with which a script could run programs or change other files.`;
}
