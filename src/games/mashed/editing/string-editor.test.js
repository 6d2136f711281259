import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applied, editedFile, exportedTexts, imported } from '../../../testing/editors';
import { writeStrings } from '../formats/dat';
import { stringEditor } from './string-editor';

const STRINGS = ['Start', '\b Select', '=1', ''];
const file = await editedFile('ENGLISH.DAT', writeStrings(STRINGS));
const part = (name, value, kind = 'string') => ({ kind, name, value });
const comparedWith = async (bytes) => stringEditor.compare(file, await editedFile('ENGLISH.DAT', bytes));

test('two files differ by their strings, unless more than strings differ', async () => {
  expect(await comparedWith(writeStrings(STRINGS.with(1, '\t Back')))).toEqual([part('1', '{icon 09} Back')]);
  expect(await comparedWith(writeStrings([...STRINGS, 'new']))).toBeUndefined();
  expect(await comparedWith([...writeStrings(STRINGS), 13, 10])).toBeUndefined();
});

test('a mod holds only the rows that change, and any text comes back from it', async () => {
  const { files } = stringEditor.export(file, [part('2', '-b'), part('0', 'a, b')]);
  expect(Buffer.from(files[0].bytes).toString()).toBe('\uFEFFId,Text\r\n0,"a, b"\r\n2,\'-b\r\n');
  const awkward = fc.constantFrom(' ', "'=1", '#REF!', '\0', '"', '\r\n', '\uFEFF', '{icon 0a}');
  await fc.assert(
    fc.asyncProperty(fc.oneof(awkward, fc.string({ unit: 'binary' })), async (text) => {
      const { files: written, rest } = stringEditor.export(file, [part('0', text)]);
      const back = [...stringEditor.import(file, written, (_, reason) => expect.fail(reason)), ...rest];
      expect(await applied(stringEditor, file, back)).toEqual(await applied(stringEditor, file, [part('0', text)]));
    }),
    { seed: 7 },
  );
});

test('the CSV or the JSON of an export may be edited, but not both', async () => {
  const texts = await exportedTexts(file);
  const edited = (...suffixes) => ({
    ...texts,
    ...Object.fromEntries(suffixes.map((suffix) => [suffix, texts[suffix].replace('Start', 'Go')])),
  });
  expect(await imported(stringEditor, file, texts)).toEqual({ parts: [], notes: [] });
  for (const suffix of ['.csv', '.json'])
    expect(await imported(stringEditor, file, edited(suffix))).toEqual({ parts: [part('0', 'Go')], notes: [] });
  const refusal = expect.stringContaining('both differ');
  expect(await imported(stringEditor, file, edited('.csv', '.json'))).toEqual({ parts: [], notes: [refusal, refusal] });
});

test.each([
  [part('4', 'x'), 'from 0 to 3'],
  [part('01', 'x'), 'from 0 to 3'],
  [part('0', 5), 'must be text'],
  [part('0', 'x'.repeat(65_536)), '65536 letters'],
  [part('0', 'x', 'texture'), 'the kind “string”'],
])('bad part %# is skipped with its reason, and the others apply', async (bad, reason) => {
  expect(stringEditor.isUnchanged(file, bad)).toBe(false);
  expect(await applied(stringEditor, file, [bad, part('3', 'new')])).toEqual({
    bytes: writeStrings(STRINGS.with(3, 'new')),
    reasons: [expect.stringContaining(reason)],
  });
});
