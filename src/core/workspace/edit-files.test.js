import { expect, test } from 'vitest';
import { writeStrings } from '../../games/mashed/formats/dat';
import { writePiz } from '../../games/mashed/formats/piz';
import { newDisk, visit } from '../../testing/disk';
import { editPartsOfFiles } from './edit-files';
import { replaceFile } from './edits';

const FONT = 'TOASTART/Common/Font36.piz';
const PATHS = [`${FONT}/ENGLISH.DAT`, `${FONT}/FRENCH.DAT`, 'TOASTART/GERMAN.DAT'];
const strings = (...texts) => Buffer.from(writeStrings(texts));
const ORIGINAL = strings('one', 'two');
const newGame = () =>
  newDisk({
    'MFL.exe': 'MZ',
    [FONT]: writePiz(['ENGLISH.DAT', 'FRENCH.DAT'].map((name, hash) => ({ name, hash, bytes: ORIGINAL }))),
    [PATHS[2]]: ORIGINAL,
  });
const change = (path, name, value) => ({ path: `Game/${path}`, parts: [{ kind: 'string', name, value }] });
const shown = (tab) => Promise.all(PATHS.map(tab.bytesAt));

test('parts of several files, in and out of an archive, are one step', async () => {
  const tab = await visit(newGame());
  const files = [...PATHS.map((path) => change(path, '0', 'new')), change(PATHS[0], '1', 'too')];
  const after = [strings('new', 'too'), strings('new', 'two'), strings('new', 'two')];
  expect(await editPartsOfFiles(tab.editing, 'translate', files)).toBe(true);
  expect(await shown(tab)).toEqual(after);
  expect(await editPartsOfFiles(tab.editing, 'again', files)).toBe(false);

  expect(await tab.editing.stepBack('undo')).toBe('translate');
  expect(await shown(tab)).toEqual([ORIGINAL, ORIGINAL, ORIGINAL]);
  expect(tab.editing.labels.undo).toBeUndefined();
  await tab.editing.stepBack('redo');
  expect(await shown(tab)).toEqual(after);
});

test('files that the user has replaced whole keep their new content through a reload', async () => {
  const disk = newGame();
  const tab = await visit(disk);
  for (const path of PATHS) await replaceFile(tab.editing, `Game/${path}`, 'replace', strings('mine'));
  await editPartsOfFiles(
    tab.editing,
    'translate',
    PATHS.map((path, at) => change(path, '0', `text ${at}`)),
  );
  expect(await shown(await visit(disk, tab.storage))).toEqual(PATHS.map((_, at) => strings(`text ${at}`)));
});

test('if the last file refuses its part, none changes', async () => {
  const tab = await visit(newGame());
  const files = [change(PATHS[0], '0', 'new'), change(PATHS[2], '99', 'nowhere')];
  await expect(editPartsOfFiles(tab.editing, 'translate', files)).rejects.toThrow(/99/);
  expect(await shown(tab)).toEqual([ORIGINAL, ORIGINAL, ORIGINAL]);
  expect(tab.editing.labels).toEqual({ undo: undefined, redo: undefined });
});
