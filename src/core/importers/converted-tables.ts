// Finds what a user has changed in the CSV and JSON files that a Converted export makes of a file's tables.
import { sameName } from '../assets/names';
import { toProblem } from '../assets/problem';
import type { Table } from '../assets/tables';
import type { ConvertedFile, Skip } from '../compose/part-editor';
import { nameKey, readCsv, readJson, type Sheet } from './sheet';

/** Says what in a file is passed over, and why. */
export type Note = (reason: string) => void;

/** Gives what differs between a table and a sheet. It throws if none of the sheet can be used. */
export type SheetReader<Edit> = (table: Table, sheet: Sheet, note: Note) => Edit[];

/** A file that is wrong throughout would otherwise give a note for each cell. */
const MOST_NOTES = 20;

/** What one file says of one table. */
interface Version {
  table: Table;
  file: ConvertedFile;
  sheet: () => Sheet;
}

function versionsIn(file: ConvertedFile, tables: Table[], note: Note): Version[] {
  const names = tables.map(({ name }) => name).join(', ');
  const tableNamed = (wanted: string) => tables.find(({ name }) => nameKey(name) === nameKey(wanted));
  if (sameName(file.suffix, '.json')) {
    return [...readJson(file.bytes)].flatMap(([name, sheet]) => {
      const table = tableNamed(name);
      if (!table) note(`The game’s file has no table named ${name}. It has ${names}.`);
      return table ? { table, file, sheet: () => sheet } : [];
    });
  }
  if (!/^\.(.*\.)?csv$/i.test(file.suffix)) throw new Error('A table can be changed only by a CSV or JSON file.');
  const name = file.suffix.slice(1, -'.csv'.length);
  const table = name === '' && tables.length === 1 ? tables[0] : tableNamed(name);
  if (!table) throw new Error(`Its name must say which table it is, as in “.${tables[0].name}.csv”: ${names}.`);
  return [{ table, file, sheet: () => readCsv(file.bytes, table.columns[0].name) }];
}

function attempt<Thing>(make: () => Thing[], note: Note): Thing[] {
  try {
    return make();
  } catch (error) {
    note(toProblem(error).message);
    return [];
  }
}

/** The edits in these files. A table that two of them change is refused, since neither is known to be the newer. */
export function importTables<Edit>(
  tables: Table[],
  files: ConvertedFile[],
  skip: Skip<ConvertedFile>,
  read: SheetReader<Edit>,
): Edit[] {
  const versions = files.flatMap((file) => {
    const note: Note = (reason) => skip(file, reason);
    return attempt(() => versionsIn(file, tables, note), note);
  });
  return tables.flatMap((table) => {
    const differing = versions
      .filter((version) => version.table === table)
      .map(({ file, sheet }) => {
        const notes: string[] = [];
        const note: Note = (reason) => void notes.push(reason);
        return { file, notes, edits: attempt(() => read(table, sheet(), note), note) };
      })
      .filter(({ notes, edits }) => notes.length + edits.length > 0);
    if (differing.length > 1) {
      const reason = `The CSV and the JSON of ${table.name} both differ from the original, so neither is used. Delete one.`;
      for (const { file } of differing) skip(file, reason);
      return [];
    }
    return differing.flatMap(({ file, notes, edits }) => {
      for (const reason of notes.slice(0, MOST_NOTES)) skip(file, reason);
      if (notes.length > MOST_NOTES) skip(file, `${notes.length - MOST_NOTES} more of its cells are passed over too.`);
      return edits;
    });
  });
}
