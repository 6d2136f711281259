// A tiny game, and what a user does to it, for the tests of changes and mods. A `tab` is what `visit` gives.
import { replaceFile } from '../core/workspace/edits';
import { addMod, readModFor } from '../core/workspace/mod-list';
import { writePiz } from '../games/mashed/formats/piz';
import { picked } from './library';

export const text = (words) => new TextEncoder().encode(words);
export const pizOf = (entries) =>
  writePiz(Object.entries(entries).map(([name, words], hash) => ({ name, hash, bytes: Buffer.from(words) })));

export const CITY = 'TOASTART/TRACKS/City.piz';
export const COPTER = 'TOASTART/COMMON/PERM/COPTERS/COPTER.TXT';
export const GAME = {
  'MFL.exe': 'MZ',
  [CITY]: pizOf({ 'A.TXT': 'a', 'B.TXT': 'b', 'SUB/C.TXT': 'c' }),
  'TOASTART/Common/Perm.piz': pizOf({ [COPTER]: 'copter' }),
  'TOASTART/loose.txt': 'loose',
  'toastaudio/notes.txt': 'notes',
};

export const type = ({ editing }, path, words) => replaceFile(editing, `Game/${path}`, 'type', text(words));
export const rootOf = async ({ workspace }, files) => (await workspace.roots.read(picked(files)))[0];
export const modOf = async (tab, files) => readModFor(tab.game, await rootOf(tab, files));
export const dropMod = async (tab, files) => addMod(tab.editing, tab.game, await modOf(tab, files));

/** The text of each entry of a PIZ, read without the viewer's own reader. */
export function entriesOfPiz(bytes) {
  const buffer = Buffer.from(bytes);
  const rows = Array.from({ length: buffer.readUInt32LE(8) }, (_, index) => buffer.subarray(0x800 + index * 0x80));
  return Object.fromEntries(
    rows.map((row) => [
      row.toString('latin1', 0, row.indexOf(0)),
      buffer.toString('utf8', row.readUInt32LE(0x74), row.readUInt32LE(0x74) + row.readUInt32LE(0x78)),
    ]),
  );
}
