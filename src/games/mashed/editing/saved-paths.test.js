import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { entryAt } from '../../../core/library/entry';
import { libraryOf } from '../../../testing/library';
import { writePiz } from '../formats/piz';
import { holderOf, isEditable } from '../install/editable';
import { detectEdition, installationOf } from '../install/installation';
import { savedPaths } from './saved-paths';

const text = new TextEncoder().encode('text');
const pizOf = (entries) => writePiz(Object.entries(entries).map(([name, bytes]) => ({ name, bytes })));
const COPTER = 'TOASTART/COMMON/PERM/COPTERS/COPTER.TXT';
const game = { 'MFL.exe': text, 'TOASTART/Common/Perm.piz': pizOf({ [COPTER]: text }) };
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));

async function finderIn(files) {
  const { top } = await libraryOf(under('All', files));
  return (path) => entryAt(top, `All/${path}`);
}

test('Perm.piz is not a game folder, packed or extracted', async () => {
  const at = await finderIn({
    ...under('Game', game),
    [`Perm/${COPTER}`]: text,
    'Perm.piz': game['TOASTART/Common/Perm.piz'],
  });
  const copter = at(`Game/TOASTART/Common/Perm.piz/${COPTER}`);
  expect(installationOf(copter)).toBe(at('Game'));
  expect(detectEdition(copter).game).toBe('Fully Loaded');
  expect(installationOf(at(`Perm/${COPTER}`))).toBeUndefined();
  expect(installationOf(at(`Perm.piz/${COPTER}`))).toBeUndefined();
});

test('changes are saved from the top of their game, whatever else has changed', async () => {
  const at = await finderIn({
    ...under('Game', game),
    ...under('Copy', game),
    'notes.txt': text,
    'mod.zip': zipSync(game),
  });
  const [perm, copy, notes] = ['Game/TOASTART/Common/Perm.piz', 'Copy/TOASTART/Common/Perm.piz', 'notes.txt'].map(at);
  expect(savedPaths([perm])).toEqual(['TOASTART/Common/Perm.piz']);
  expect(savedPaths([notes, perm])).toEqual(['Other files/All/notes.txt', 'TOASTART/Common/Perm.piz']);
  expect(savedPaths([at('mod.zip/MFL.exe'), perm])[1]).toBe('TOASTART/Common/Perm.piz');
  expect(savedPaths([notes])).toEqual(['notes.txt']);
  expect(savedPaths([perm, copy])).toEqual([perm.path, copy.path]);
});

test('only what can be saved in its place is editable', async () => {
  const inner = pizOf({ 'X.TXT': text });
  const at = await finderIn({
    'a.piz': pizOf({ 'B.PIZ': inner }),
    'm.zip': zipSync({ 'x.txt': text, 'c.piz': inner }),
    'game.zip': zipSync(game),
  });
  const sealed = ['a.piz/B.PIZ/X.TXT', 'm.zip/x.txt', 'm.zip/c.piz/X.TXT'];
  expect(sealed.map(at).map(isEditable)).toEqual([false, false, false]);
  expect(isEditable(at('a.piz/B.PIZ'))).toBe(true);
  const copter = at(`game.zip/TOASTART/Common/Perm.piz/${COPTER}`);
  expect(isEditable(copter)).toBe(true);
  expect(savedPaths([holderOf(copter)])).toEqual(['TOASTART/Common/Perm.piz']);
});
