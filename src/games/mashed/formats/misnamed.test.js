import { expect, test } from 'vitest';
import { encodePng } from '../../../core/exporters/png';
import { concat, Writer } from '../../../core/formats/binary/writer';
import { writeUvScroll } from '../../../core/formats/renderware/animation';
import { writeClump } from '../../../core/formats/renderware/models/clump';
import { writeWorld } from '../../../core/formats/renderware/models/world';
import { writeSoundStream } from '../../../core/formats/renderware/sound/stream';
import { writeWaveDictionary } from '../../../core/formats/renderware/sound/wave-dictionary';
import { writePcDictionary } from '../../../core/formats/renderware/textures/pc-dictionary';
import { formats, read } from '../../../testing/formats';
import { placed } from '../sample/mesh-builder';
import { cone } from '../sample/props';
import { isGamePath, misnamedProblem } from './misnamed';

const level = { encoding: 'rgba', width: 1, height: 1, data: new Uint8Array(4) };
const bank = ['bank', { rate: 22_050, channels: 1, codec: 'pcm16' }, [{ name: 'a', data: new Uint8Array(8) }]];
const clump = writeClump([{ matrix: placed([0, 0, 0]), mesh: cone() }]);
const textures = writePcDictionary([{ name: 'a', levels: [level] }]);
const CONTENT = {
  text: Buffer.from('a line of text\r\n'),
  lua: Buffer.from('Course_Id(3)\r\n'),
  'compiled Lua': Buffer.from('\x1bLua@\x01\x04\x04'),
  'UTF-16 Lua': Buffer.from('\ufeffCourse_Id(3)', 'utf16le'),
  nothing: new Uint8Array(0),
  GLB: new Writer().name('glTF', 4).u32(2, 20, 0).name('JSON', 4).finish(),
  PNG: encodePng(level),
  WAV: concat([
    Buffer.from('RIFF\x26\0\0\0WAVEfmt '),
    new Writer().u32(16).u16(1, 1).u32(8000, 16_000).u16(2, 16).finish(),
    Buffer.from('data\x02\0\0\0\0\0'),
  ]),
  textures,
  clump,
  'cut clump': clump.subarray(0, 60),
  'UV animations and a clump': concat([writeUvScroll('a', 1, [1, 0]), clump]),
  'textures and a clump': concat([textures, clump]),
  world: writeWorld(cone()),
  stream: writeSoundStream(...bank),
  waves: writeWaveDictionary(...bank),
};

const codeOf = async (content, name, isInGame) =>
  misnamedProblem(formats, name, await read(name, CONTENT[content]), isInGame)?.code;

test.each([
  ['text', 'City.piz'],
  ['text', 'PC.TXD'],
  ['text', 'red.rws'],
  ['text', 'intro.mpg'],
  ['WAV', 'red.rws'],
  ['WAV', 'COURSE.LUA'],
  ['GLB', 'X.DFF'],
  ['GLB', 'COURSE.LUA'],
  ['UTF-16 Lua', 'COURSE.LUA'],
  ['nothing', 'X.DFF'],
  ['clump', 'PC.TXD'],
  ['PNG', 'gamesave.bin'],
])('%s named %s is misnamed anywhere', async (content, name) => {
  expect([await codeOf(content, name), await codeOf(content, name, false)]).toEqual(['misnamed', 'misnamed']);
});

test.each([
  ['textures', 'red.rws'],
  ['waves', 'red.rws'],
  ['waves', 'cdaudio.rws'],
  ['clump', 'city.rws'],
  ['stream', 'city.rws'],
  ['stream', 'permdict.rws'],
  ['textures and a clump', 'city.rws'],
  ['world', 'X.DFF'],
  ['textures', 'X.DFF'],
  ['clump', 'GRAPH.BSP'],
  ['textures and a clump', 'GRAPH.BSP'],
  ['PNG', 'PC.TXD'],
  ['PNG', 'SPLASH.BMP'],
  ['text', 'ENGLISH.DAT'],
])('%s named %s is misnamed only in the game', async (content, name) => {
  expect([await codeOf(content, name), await codeOf(content, name, false)]).toEqual(['misnamed', undefined]);
});

test.each([
  ['lua', 'NOTES.TXT'],
  ['lua', 'COURSE.LUA'],
  ['compiled Lua', 'COURSE.LUA'],
  ['nothing', 'RWDEBUG.LOG'],
  ['GLB', 'VSSVER.SCC'],
  ['stream', 'RED.RWS'],
  ['stream', 'other.rws'],
  ['waves', 'city.rws'],
  ['cut clump', 'X.DFF'],
  ['UV animations and a clump', 'X.DFF'],
  ['UV animations and a clump', 'X.UVA'],
  ['textures and a clump', 'X.DFF'],
  ['textures and a clump', 'X.TXD'],
  ['world', 'GRAPH.BSP'],
])('%s named %s is not misnamed', async (content, name) => {
  expect(await codeOf(content, name)).toBeUndefined();
});

test('the message names both formats, and content read under another name is judged too', async () => {
  expect(misnamedProblem(formats, 'red.rws', await read('take.wav', CONTENT.WAV)).message).toBe(
    'its name says “Sound stream”, but its content is “WAV sound”.',
  );
  expect(misnamedProblem(formats, 'X.DFF', await read('car.xyz', [1, 2, 3])).message).toMatch(/of no known format/);
});

test('a file that could not be read is not called misnamed', () => {
  const contents = { assets: [], warnings: [], failure: { kind: 'unreadable', message: 'it is gone.' } };
  expect(misnamedProblem(formats, 'X.DFF', contents)).toBeUndefined();
});

test('the game’s files are those in its data folders and its archives', () => {
  const paths = ['M/ToastArt/pc/PC.TXD', 'toastaudio/red.rws', 'City.piz/A.DFF', 'M/unins000.dat', 'City.piz'];
  expect(paths.map(isGamePath)).toEqual([true, true, true, false, false]);
  expect(isGamePath('Voices/english/red.rws')).toBe(true);
});
