// Sets an executable's Lua functions beside the use that its game's scripts make of them.
import type { FileRef } from '../../../core/assets/address';
import type { Asset } from '../../../core/assets/asset';
import type { AssetSummary } from '../../../core/assets/asset-summary';
import { countText } from '../../../core/assets/count-text';
import { groupBy } from '../../../core/assets/group-by';
import { hex } from '../../../core/assets/problem';
import { type Cell, type Column, cellText, numberColumns, textColumn } from '../../../core/assets/tables';
import type { Loader } from '../../../core/compose/loader';
import type { Executable } from '../assets/executable';
import type { Call } from '../assets/script';
import { lua } from '../formats/lua';

const MOST_ARGUMENTS_SHOWN = 12;
const MOST_FORMS_SHOWN = 8;

const COLUMNS: Column[] = [
  textColumn('Function'),
  { name: 'Address', format: 'hex' },
  { name: 'Registered at', format: 'hex' },
  ...numberColumns('Calls', 'Scripts'),
  textColumn('Arguments'),
];

type Use = Call & { script: FileRef };

const shortened = (items: string[], most: number): string[] =>
  items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;

function formOf({ values, nils }: Call): string {
  const kinds = values.map((value, index) => (nils?.includes(index) ? 'nil' : typeof value));
  return `(${shortened(kinds, MOST_ARGUMENTS_SHOWN).join(', ')})`;
}

/** Each list of kinds of argument that the calls have, the commonest first: "(number, string) ×12; (string) ×1". */
function argumentsText(uses: Use[]): string {
  const forms = [...groupBy(uses, formOf)].sort(([, a], [, b]) => b.length - a.length);
  const texts = forms.map(([form, calls]) => (forms.length > 1 ? `${form} ×${calls.length}` : form));
  return shortened(texts, MOST_FORMS_SHOWN).join('; ');
}

const useCells = (uses: Use[] = []): Cell[] => [
  uses.length,
  new Set(uses.map(({ script }) => script)).size,
  argumentsText(uses),
];

function noteOn({ registrar, functions, doubt }: Executable, scripts: number, hasOthers: boolean): string {
  const sentences = [
    registrar !== undefined &&
      `It registers ${countText(functions.length, 'Lua function')} through the routine at ${hex(registrar)}.`,
    registrar !== undefined &&
      (scripts > 0
        ? `Calls are counted in ${countText(scripts, 'open script')} of its game.`
        : 'Open the game’s folder, with this file in it, to see how its scripts call them.'),
    hasOthers && 'A function without an address is one that a script calls, but for which no registration was found.',
    doubt && `${doubt} No script is checked against it.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

export async function withFunctionTable(program: Executable, file: FileRef, loader: Loader): Promise<Executable> {
  const scripts = program.functions.length > 0 ? await loader.lookup.below(file.path, lua.names) : [];
  const uses: Use[] = [];
  for (const script of scripts)
    for (const call of (await loader.asset(script, 'script'))?.calls ?? []) uses.push({ ...call, script });
  const byName = groupBy(uses, ({ name }) => name);
  const registered = new Set(program.functions.map(({ name }) => name));
  const others = program.doubt ? [] : [...byName.keys()].filter((name) => !registered.has(name));
  const rows = [
    ...others.map((name) => [name, null, null, ...useCells(byName.get(name))]),
    ...program.functions.map(({ name, address, registeredAt }) => [
      name,
      address,
      registeredAt,
      ...useCells(byName.get(name)),
    ]),
  ];
  const note = noteOn(program, scripts.length, others.length > 0);
  return { ...program, table: { name: 'Lua functions', columns: COLUMNS, rows, note } };
}

/** The same table, for the `info` command and the library. */
export function summariseFunctions(asset: Asset): AssetSummary | undefined {
  if (asset.kind !== 'executable' || !asset.table) return undefined;
  const { rows, note = '' } = asset.table;
  const luaFunctions = rows.map((row) => {
    const [name, address, registeredAt, calls, scripts, kinds] = row.map(
      (cell, index) => cellText(cell, COLUMNS[index]) || undefined,
    );
    return { function: name, address, registeredAt, calls: Number(calls), scripts: Number(scripts), arguments: kinds };
  });
  return { facts: { Note: note }, contents: { luaFunctions } };
}
