import { type Tables, tablesOf, textColumn } from '../../../core/assets/tables';
import {
  type EditableCell,
  editable,
  editableTable,
  ON_OR_OFF,
  type Range,
  rewriteNumbers,
} from '../../../core/formats/binary/editable';
import type { Reader } from '../../../core/formats/binary/reader';
import { type Format, whole } from '../../../core/formats/format';
import { keyName } from './key-names';
import { UnknownWords } from './unknown-words';

const FILE_SIZE = 0x200;
const COLUMNS = [textColumn('Setting'), { name: 'Value' }, textColumn('Meaning')];
export const OFF_ON = ['off', 'on'];
const ON_OFF = ['on', 'off'];
const INDEX: Range = [0, 255];
const SIDE: Range = [1, 16_384];

const ACTIONS = [
  'Accelerate',
  'Brake',
  'Fire',
  'Drop',
  'Menu select',
  'Menu back',
  'Pause',
  'Menu next',
  'Insult',
  'Left',
  'Right',
  'Up',
  'Down',
];
const GAMEPAD_ACTIONS = 9;
const DEVICES = ['none', 'gamepad', 'keyboard'];

/** A row of a name, a number that can be edited, and what that number means. */
export function setting(reader: Reader, name: string, range: Range, meanings?: string[]): EditableCell[] {
  const cell = editable(reader, 'u32', name.toLowerCase(), range, meanings);
  return [name, cell, meanings?.[cell.value] ?? ''];
}

function readVideoSettings(reader: Reader): Tables {
  const unknown = new UnknownWords(reader);
  const rows: EditableCell[][] = [
    ['Version', reader.u32('version'), ''],
    ['Adapter', null, reader.name(80, 'adapter name')],
  ];
  unknown.upTo(0x104);
  rows.push(['Mode', null, reader.name(64, 'mode text')]);
  unknown.upTo(0x184);
  rows.push(
    setting(reader, 'Adapter index', INDEX),
    setting(reader, 'Mode index', [0, 1023]),
    setting(reader, 'Width', SIDE),
    setting(reader, 'Height', SIDE),
    setting(reader, 'Depth', [8, 32]),
    setting(reader, 'Full screen', ON_OR_OFF, OFF_ON),
    setting(reader, 'Multi-texturing', ON_OR_OFF, ON_OFF),
    setting(reader, 'Dynamic shadows', ON_OR_OFF, ON_OFF),
    setting(reader, 'Trilinear filtering', ON_OR_OFF, OFF_ON),
    setting(reader, 'Environmental effects', ON_OR_OFF, ON_OFF),
  );
  unknown.toEnd(FILE_SIZE);
  return tablesOf(
    editableTable({ name: 'Settings', columns: COLUMNS, note: 'For three of the effects, 1 means off.' }, rows),
    unknown.table,
  );
}

function readControls(reader: Reader): Tables {
  const header: EditableCell[][] = [
    ['Version', reader.u32('version'), ''],
    ['Device name', null, reader.name(260, 'device name')],
  ];
  const device = DEVICES[reader.peekU32(ACTIONS.length * 4) ?? 0];
  const bindings = ACTIONS.map((action, index) => {
    const cell = editable(reader, 'u32', action.toLowerCase(), INDEX);
    const onGamepad = index < GAMEPAD_ACTIONS ? `button ${cell.value}` : 'unused';
    return [action, cell, device === 'keyboard' ? keyName(cell.value) : device === 'gamepad' ? onGamepad : ''];
  });
  const rows = [
    ...header,
    setting(reader, 'Device', [0, 2], DEVICES),
    setting(reader, 'Joystick index', INDEX),
    ...bindings,
  ];
  const unknown = new UnknownWords(reader);
  unknown.toEnd(FILE_SIZE);
  const note =
    'Keys are DirectInput scan codes, named as on a US keyboard. The game discards this file unless its version and device name match.';
  return tablesOf(editableTable({ name: 'Controls', columns: COLUMNS, note }, rows), unknown.table);
}

export const videoSettings: Format = {
  id: 'videocfg',
  label: 'Video settings',
  kind: 'table',
  names: /^videocfg.*\.bin$/i,
  read: whole(readVideoSettings),
  rewrite: rewriteNumbers,
  editor: 'numbers',
};
export const controls: Format = {
  id: 'contcfg',
  label: 'Controls',
  kind: 'table',
  names: /^contcfg.*\.bin$/i,
  read: whole(readControls),
  rewrite: rewriteNumbers,
  editor: 'numbers',
};
