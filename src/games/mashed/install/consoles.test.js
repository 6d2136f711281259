import { expect, test } from 'vitest';
import { TextureSearch } from '../../../core/compose/textures';
import { entryAt } from '../../../core/library/entry';
import { libraryOf, sampleContents, sampleLibrary } from '../../../testing/library';
import { isGamePath } from '../formats/misnamed';
import { writePiz } from '../formats/piz';
import { filesOfTrack } from '../track/links';
import { platformOf, voiceBanksUnder } from './installation';

const sample = await sampleLibrary();
const DICTIONARY = await sample.loader.bytes(sample.file('DOTS.TXD'));
const [{ name: TEXTURE }] = (await sample.loader.asset(sample.file('DOTS.TXD'), 'pictures')).pictures;

test.each([
  ['MFL.exe', ['', 'PS2/', 'XBOX/'], ''],
  ['MFL.exe', ['', 'PC/', 'XBOX/'], 'PC/'],
  ['Default.xbe', ['', 'PC/', 'PS2/', 'XBOX/'], 'XBOX/'],
  ['audio/XboxDics/permdict.rws', ['', 'XBOX/'], 'XBOX/'],
  ['default.xbe', ['', 'PC/', 'PS2/'], ''],
  ['SYSTEM.CNF', ['', 'PC/', 'PS2/', 'XBOX/'], 'PS2/'],
  ['SYSTEM.CNF', ['XBOX/'], 'XBOX/'],
])('beside %s, of the dictionaries in %j a model takes that in “%s”', async (sign, folders, expected) => {
  const entries = [...folders.map((folder) => `${folder}A.TXD`), 'A.DFF'].map((name) => ({ name, bytes: DICTIONARY }));
  const { loader } = await libraryOf({ [`G/${sign}`]: 'x', 'G/ToastArt/a.piz': writePiz(entries) });
  const model = 'G/ToastArt/a.piz/A.DFF';
  const search = new TextureSearch([TEXTURE], model, loader);
  await search.lookAround('near');
  const [named] = await loader.lookup.find(model, ['a.txd']);
  expect([search.found.get(TEXTURE.toLowerCase()).path, named.path]).toEqual(
    Array(2).fill(`G/ToastArt/a.piz/${expected}A.TXD`),
  );
});

test('an Xbox game has its voices and its tracks’ banks under xboxdics', async () => {
  const moved = Object.entries(sampleContents()).map(([path, bytes]) => [
    path
      .replace(/^[^/]*/, 'G')
      .replace('toastaudio/pc/audio/pcdics', 'audio/xboxdics')
      .replace('TOASTART', 'ToastArt'),
    bytes,
  ]);
  const { top, loader, file } = await libraryOf({ ...Object.fromEntries(moved), 'G/audio/xboxdics/BAY.RWS': 'x' });
  const game = entryAt(top, 'G');
  expect(platformOf(game)).toBe('Xbox');
  expect(voiceBanksUnder(game).map(({ path }) => path)).toContain('G/audio/xboxdics/english/red.rws');
  expect((await filesOfTrack(file('COURSE.LUA'), loader)).at(-1)).toMatch(/^G\/audio\/xboxdics\/bay\.rws$/i);
  expect(isGamePath('G/audio/XBOXDICS/permdict.rws')).toBe(true);
});
