import { assetOf } from '../../../core/assets/asset';
import { sameName } from '../../../core/assets/names';
import { stringPart } from '../../../core/assets/table-parts';
import { type Table, withIconTokens, withoutIconTokens } from '../../../core/assets/tables';
import { type EditedFile, ifExact, type Part, type PartEditor } from '../../../core/compose/part-editor';
import { encodeCsv } from '../../../core/exporters/tables';
import { importTables } from '../../../core/importers/converted-tables';
import { changedStrings, SPREADSHEET_ERROR } from '../../../core/importers/strings-csv';
import { LONGEST_STRING, putStrings } from '../formats/dat';

function tableOf({ name, contents }: EditedFile): Table {
  const table = assetOf(contents, 'tables')?.tables[0];
  if (!table) throw new Error(`${name} has no strings.`);
  return table;
}

/** The id and the game's text that a part gives, or why it gives none. */
function readPart({ rows }: Table, { kind, name, value }: Part): [id: number, text: string] | string {
  if (!sameName(kind, 'string')) return 'A language file has only parts of the kind “string”.';
  if (!/^(0|[1-9]\d*)$/.test(name) || Number(name) >= rows.length)
    return `This file’s ids run from 0 to ${rows.length - 1}.`;
  if (typeof value !== 'string' || !value.isWellFormed()) return 'Its value must be text.';
  const text = withoutIconTokens(value);
  return text.length > LONGEST_STRING
    ? `It has ${text.length} letters, and may have ${LONGEST_STRING}.`
    : [Number(name), text];
}

/** A language file. A part is one string. */
export const stringEditor: PartEditor = {
  apply(file, parts, skip) {
    const table = tableOf(file);
    const texts = new Map<number, string>();
    for (const part of parts) {
      const found = readPart(table, part);
      if (typeof found === 'string') skip(part, found);
      else texts.set(...found);
    }
    return putStrings(file.bytes, new Map([...texts].filter(([id, text]) => text !== table.rows[id][1])));
  },

  isUnchanged(file, part) {
    const table = tableOf(file);
    const found = readPart(table, part);
    return typeof found !== 'string' && table.rows[found[0]][1] === found[1];
  },

  compare(before, after) {
    const [old, now] = [tableOf(before).rows, tableOf(after).rows];
    // The strings of a damaged file cannot all be moved to make room.
    if (old.length !== now.length || old.some(([, text]) => text === null)) return undefined;
    const parts = now.flatMap(([, text], id) => (text === old[id][1] ? [] : stringPart(id, withIconTokens(`${text}`))));
    return ifExact(stringEditor, before, after, parts);
  },

  import(original, files, skip) {
    const table = tableOf(original);
    const current = table.rows.map(([, text]) => text);
    return importTables([table], files, skip, (_, sheet) =>
      Array.from(changedStrings(sheet, original.name, current), ([id, text]) => stringPart(id, text)),
    );
  },

  export(original, parts) {
    const table = tableOf(original);
    const rows: [number, string][] = [];
    const rest: Part[] = [];
    for (const part of parts) {
      const found = readPart(table, part);
      // A CSV with either of these would be refused as spoilt when it is read back.
      if (typeof found === 'string' || found[1].includes('\0') || SPREADSHEET_ERROR.test(found[1])) rest.push(part);
      else rows.push(found);
    }
    rows.sort(([a], [b]) => a - b);
    return { files: rows.length > 0 ? [{ suffix: '.csv', bytes: encodeCsv({ ...table, rows }) }] : [], rest };
  },
};
