import type { Asset } from '../../assets/asset';
import { MENU_ROW_NAMES } from '../../assets/known-names';
import { type Column, numberColumns, type Table, tablesOf, textColumn } from '../../assets/tables';
import { timeText } from '../../assets/time-text';
import { ANY_U32, type EditableCell, editable, editableTable, ON_OR_OFF, type Range } from '../binary/editable';
import type { Reader } from '../binary/reader';
import { type Format, whole } from '../format';
import { readGhosts } from './rep';
import { UnknownWords } from './unknown-words';

/** Offsets are within the state block. */
interface Layout {
  game: string;
  stateAt: number;
  rows: number;
  events: number;
  timesAt: number;
  timesARow: number;
  hasOptions: boolean;
}

const LAYOUTS: Partial<Record<number, Layout>> = {
  0x42334: {
    game: 'Fully Loaded',
    stateAt: 0x41790,
    rows: 15,
    events: 18,
    timesAt: 0x7bc,
    timesARow: 3,
    hasOptions: true,
  },
  0x24fa0: {
    game: 'Drive to Survive',
    stateAt: 0x24a40,
    rows: 13,
    events: 12,
    timesAt: 0x374,
    timesARow: 1,
    hasOptions: false,
  },
};
const SIGNATURE = 0xdeadbeef;
const UNUSED_END = 0x40;

/** The names of Drive to Survive's rows are not known. */
const rowName = ({ hasOptions }: Layout, row: number): string =>
  hasOptions ? `${row}: ${MENU_ROW_NAMES[row]}` : String(row);

function readGrid(
  reader: Reader,
  layout: Layout,
  name: string,
  columns: Column[],
  type: 'u8' | 'u32' | 'i32',
  range: Range,
  note: string,
): Table {
  const cells = reader.list(layout.rows, (row) => [
    rowName(layout, row),
    ...columns.map(() => editable(reader, type, name.toLowerCase(), range)),
  ]);
  return editableTable({ name, columns: [textColumn('Menu row'), ...columns], note }, cells);
}

function readBestTimes(reader: Reader, layout: Layout): Table {
  const count = layout.rows * layout.timesARow;
  const minutes = reader.list(count, () => editable(reader, 'u32', 'minutes', [0, 9]));
  const seconds = reader.list(count, () => editable(reader, 'u32', 'seconds', [0, 59]));
  const cells = reader.list(count, (at): EditableCell[] => {
    const fraction = editable(reader, 'f32', 'fraction of a second', [0, 0.999]);
    const time = timeText(minutes[at].value * 60 + seconds[at].value + fraction.value);
    return [
      rowName(layout, Math.floor(at / layout.timesARow)),
      at % layout.timesARow,
      time === '9:59.99' ? 'none' : time,
      minutes[at],
      seconds[at],
      fraction,
    ];
  });
  return editableTable(
    {
      name: 'Best times',
      columns: [
        textColumn('Menu row'),
        { name: 'Slot' },
        textColumn('Time'),
        ...numberColumns('Minutes', 'Seconds', 'Fraction'),
      ],
    },
    cells,
  );
}

function readOptions(reader: Reader, unknown: UnknownWords): Table {
  const run = (at: number, count: number, name: string, type: 'u8' | 'u32', range: Range): EditableCell[][] => {
    unknown.upTo(at);
    return reader.list(count, (index) => [
      count > 1 ? `${name} ${index + 1}` : name,
      editable(reader, type, name.toLowerCase(), range),
    ]);
  };
  const cells = [
    ...run(0xb00, 5, 'Slider', 'u32', ANY_U32),
    ...run(0xb2c, 5, 'Flag', 'u32', ON_OR_OFF),
    ...run(0xb54, 1, 'Mirrored tracks', 'u32', ON_OR_OFF),
    ...run(0xb58, 12, 'Player byte', 'u8', [0, 255]),
  ];
  return editableTable(
    {
      name: 'Options',
      columns: [textColumn('Option'), { name: 'Value' }],
      note: 'Which slider or flag is which option is unknown.',
    },
    cells,
  );
}

function readSave(reader: Reader): Asset[] {
  const layout = LAYOUTS[reader.remaining];
  if (!layout)
    throw reader.damaged(
      `a save has 271156 bytes (Fully Loaded) or 151456 (Drive to Survive), but this has ${reader.remaining}.`,
    );
  const isBlank = reader.u32('signature') !== SIGNATURE;
  const ghosts = readGhosts(reader.section(layout.stateAt - 4, 'ghost laps'));
  const state = reader.section(reader.remaining, 'state');
  const unknown = new UnknownWords(state);
  const numbered = (name: string, count: number, labels?: string[]): Column[] =>
    state.list(count, (index) => ({ name: `${name} ${index}`, labels }));

  const about = `${isBlank ? 'A blank' : 'A'} ${layout.game} save. Columns are event types.${layout.hasOptions ? ' Track names are inferred.' : ''}`;
  const progress = readGrid(
    state,
    layout,
    'Progress',
    numbered('Event', layout.events, ['locked', 'open', 'won']),
    'u32',
    [0, 2],
    about,
  );
  const rosters = readGrid(
    state,
    layout,
    'Power-ups',
    numbered('Slot', 5),
    'i32',
    [-1, 255],
    'Pickup types; −1 means none.',
  );
  unknown.upTo(layout.timesAt);
  const times = readBestTimes(state, layout);
  const selectable = readGrid(
    state,
    layout,
    'Selectable',
    numbered('Event', layout.events),
    'u8',
    ON_OR_OFF,
    'Columns are event types.',
  );
  const options = layout.hasOptions ? [readOptions(state, unknown)] : [];
  unknown.upTo(state.position + state.remaining - UNUSED_END);
  state.skipRest('unused');
  return [
    {
      ...tablesOf(progress, times, rosters, selectable, ...options, ...ghosts.tables, unknown.table),
      plot: ghosts.plot,
    },
  ];
}

export const save: Format = {
  id: 'gamesave',
  label: 'Saved game',
  kind: 'table',
  names: /^gamesave.*\.bin$/i,
  hasSignature: ({ size, word }) => word(0) === SIGNATURE || (word(0) === 0 && size in LAYOUTS),
  read: whole(readSave),
};
