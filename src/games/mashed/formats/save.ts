import type { Asset } from '../../../core/assets/asset';
import { type Column, numberColumns, type Table, tablesOf, textColumn } from '../../../core/assets/tables';
import { timeText } from '../../../core/assets/time-text';
import {
  type EditableCell,
  editable,
  editableTable,
  ON_OR_OFF,
  rewriteNumbers,
} from '../../../core/formats/binary/editable';
import type { Reader } from '../../../core/formats/binary/reader';
import { alignUp } from '../../../core/formats/binary/writer';
import { type Format, whole } from '../../../core/formats/format';
import { MENU_COURSE_IDS, trackNameOf } from '../assets/known-names';
import { readGhosts } from './rep';
import { SAVE_LAYOUTS, type SaveLayout } from './save-layouts';
import { OFF_ON, setting } from './settings';
import { UnknownWords } from './unknown-words';

const SIGNATURE = 0xdeadbeef;
const CONTROLLERS = 12;
const LAST_PICKUP_TYPE = 22;

/** The headings of a table's rows. */
interface Rows {
  column: Column;
  names: string[];
}

const rowsOf = (heading: string, courseIds: number[]): Rows => ({
  column: textColumn(heading),
  names: courseIds.map((id, row) => [row, trackNameOf(id) ?? []].flat().join(': ')),
});

function readGrid(table: Omit<Table, 'rows'>, rows: Rows, readCell: () => EditableCell): Table {
  const cells = rows.names.map((name) => [name, ...table.columns.map(readCell)]);
  return editableTable({ ...table, columns: [rows.column, ...table.columns] }, cells);
}

function readBestTimes(reader: Reader, { timesARow }: SaveLayout, menu: Rows): Table {
  const count = menu.names.length * timesARow;
  const minutes = reader.list(count, () => editable(reader, 'u32', 'minutes', [0, 9]));
  const seconds = reader.list(count, () => editable(reader, 'u32', 'seconds', [0, 59]));
  const cells = reader.list(count, (at): EditableCell[] => {
    const fraction = editable(reader, 'f32', 'fraction of a second', [0, 0.999]);
    const time = timeText(minutes[at].value * 60 + seconds[at].value + fraction.value);
    return [
      menu.names[Math.floor(at / timesARow)],
      at % timesARow,
      time === '9:59.99' ? 'none' : time,
      minutes[at],
      seconds[at],
      fraction,
    ];
  });
  return editableTable(
    {
      name: 'Best times',
      columns: [menu.column, { name: 'Slot' }, textColumn('Time'), ...numberColumns('Minutes', 'Seconds', 'Fraction')],
      note: timesARow > 1 ? 'Slots 0 to 2 belong to Time trial 1 to 3.' : undefined,
    },
    cells,
  );
}

function readOptions(reader: Reader, { autosaveAt, hasLaterOptions }: SaveLayout, unknown: UnknownWords): Table {
  const flag = (name: string): EditableCell[] => setting(reader, name, ON_OR_OFF, OFF_ON);
  const volume = (name: string): EditableCell[] => [name, editable(reader, 'f32', name.toLowerCase(), [0, 1]), ''];
  const skipWords = (count: number): void => unknown.upTo(reader.position + count * 4);

  // The grid of bytes before this may end within a word.
  unknown.upTo(alignUp(reader.position, 4));
  unknown.upTo(autosaveAt);
  const cells = [flag('Autosave')];
  if (hasLaterOptions) cells.push(flag('Widescreen'));
  cells.push(...['SFX volume', 'Music volume', 'Insults volume'].map(volume));
  skipWords(1);
  cells.push(setting(reader, 'Insults', [0, 2], ['off', 'automatic', 'manual']));
  // After each group of options comes the copy that the menu restores when a change is cancelled.
  skipWords(6);
  cells.push(...['Bonus features', 'Flipped', 'Oz camera', 'Retro camera', 'Mashed camera'].map(flag));
  skipWords(5);
  if (hasLaterOptions) cells.push(flag('Mirrored tracks'));
  for (let controller = 1; controller <= CONTROLLERS; controller++) {
    const cell = editable(reader, 'u8', 'vibration', ON_OR_OFF, OFF_ON);
    cells.push([`Vibration ${controller}`, cell, OFF_ON[cell.value] ?? '']);
  }
  const columns = [textColumn('Option'), { name: 'Value' }, textColumn('Meaning')];
  const note = 'Volumes run from 0 to 1. Vibration is set for each controller.';
  return editableTable({ name: 'Options', columns, note }, cells);
}

function readSave(reader: Reader): Asset[] {
  const layout = SAVE_LAYOUTS[reader.remaining];
  if (!layout)
    throw reader.damaged(
      `a save has 271156 bytes (Fully Loaded) or 151456 (Drive to Survive), but this has ${reader.remaining}.`,
    );
  const isBlank = reader.u32('signature') !== SIGNATURE;
  const ghosts = readGhosts(reader.section(layout.stateAt - 4, 'ghost laps'));
  const state = reader.section(reader.remaining, 'state');
  const unknown = new UnknownWords(state);
  const menu = rowsOf('Menu row', MENU_COURSE_IDS[layout.edition]);

  const progress = readGrid(
    {
      name: 'Progress',
      columns: layout.events.map((name) => ({ name, labels: ['locked', 'open', 'won'] })),
      note: `${isBlank ? 'A blank' : 'A'} ${layout.edition} save. ${layout.progressNote}`,
    },
    menu,
    () => editable(state, 'u32', 'progress', [0, 2]),
  );
  const rosters = readGrid(
    {
      name: 'Power-ups',
      columns: state.list(5, (slot) => ({ name: `Slot ${slot}` })),
      note: 'Pickup types; −1 means none.',
    },
    layout.courseIds ? rowsOf('Course id', [...Array(layout.courseIds).keys()]) : menu,
    () => editable(state, 'i32', 'power-up', [-1, LAST_PICKUP_TYPE]),
  );
  const times = readBestTimes(state, layout, menu);
  const newMarks = readGrid(
    {
      name: 'New',
      columns: numberColumns(...layout.events),
      note: 'With 1, the menu marks the event as new once it is open. Progress decides what can be chosen.',
    },
    menu,
    () => editable(state, 'u8', 'new', ON_OR_OFF),
  );
  const options = readOptions(state, layout, unknown);
  state.skipRest('unused');
  return [
    { ...tablesOf(progress, times, rosters, newMarks, options, ...ghosts.tables, unknown.table), plot: ghosts.plot },
  ];
}

export const save: Format = {
  id: 'gamesave',
  label: 'Saved game',
  kind: 'table',
  names: /^gamesave.*\.bin$/i,
  hasSignature: ({ size, word }) => word(0) === SIGNATURE || (word(0) === 0 && size in SAVE_LAYOUTS),
  read: whole(readSave),
  rewrite: rewriteNumbers,
  editor: 'numbers',
};
