import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { unzipSync, zipSync } from 'fflate';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { writeStrings } from '../games/mashed/formats/dat';
import { writePiz } from '../games/mashed/formats/piz';
// The verb loads these on demand, which would count against the first test's time.
import '../node/disk-workspace';
import '../node/export-to-disk';
import { CommandContext } from './context';
import { Terminal } from './terminal';
import diff from './verbs/diff';

const ARCHIVE = 'TOASTART/Common/Font36.piz';
const archiveWith = (text, note) =>
  writePiz([
    { name: 'ENGLISH.DAT', bytes: writeStrings(['Go', text]) },
    { name: 'NOTE.TXT', bytes: Buffer.from(note) },
  ]);

let folder;
const at = (path) => join(folder, path);
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'diff-'));
  for (const [path, bytes] of Object.entries({
    [`A/${ARCHIVE}`]: archiveWith('Stop', 'old'),
    [`Same/${ARCHIVE.toLowerCase()}`]: archiveWith('Stop', 'old'),
    'Same/mashed-viewer/record.json': '{}',
    [`B/${ARCHIVE}`]: archiveWith('Halt', '\x1b[2Jnew'),
    'B/readme.txt': 'mine',
  })) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), bytes);
  }
});
afterEach(() => rmSync(folder, { recursive: true }));

async function run(...values) {
  const [output, errors] = [[], []];
  const terminal = new Terminal({ write: (text) => output.push(text) }, { write: (text) => errors.push(text) });
  const context = new CommandContext(terminal);
  const program = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  diff(program, context);
  await program.parseAsync(['diff', ...values], { from: 'user' }).finally(() => context.close());
  return { output: output.join(''), errors: errors.join(''), hasFailed: terminal.hasFailed };
}

test('two games that are the same print nothing, succeed, and give no mod', async () => {
  expect(await run(at('A'), at('Same'), '-o', at('mod.zip'))).toMatchObject({ output: '', hasFailed: false });
  expect(existsSync(at('mod.zip'))).toBe(false);
});

test('differences are listed down to their parts, and set the exit status', async () => {
  const { output, hasFailed } = await run(at('A'), at('B'));
  expect(output.split('\n')).toEqual([
    'added       readme.txt',
    `changed     ${ARCHIVE}`,
    `changed     ${ARCHIVE}/ENGLISH.DAT`,
    'changed       string 1: "Stop" -> "Halt"',
    `changed     ${ARCHIVE}/NOTE.TXT`,
    'changed       line 1: "old" -> "\\u001b[2Jnew"',
    '',
  ]);
  expect(hasFailed).toBe(true);
});

test('--json compares paths that run on into archives', async () => {
  const { output } = await run(at(`A/${ARCHIVE}/english.dat`), at(`B/${ARCHIVE}/ENGLISH.DAT`), '--json');
  expect(JSON.parse(output)).toMatchObject({
    same: false,
    differences: [{ path: '', parts: [{ kind: 'string', name: '1', status: 'changed', old: 'Stop', new: 'Halt' }] }],
  });
});

test('-o writes the mod, says what it leaves out, and replaces a file only with --force', async () => {
  const values = [at('A'), at('B'), '-o', at('Mine.zip')];
  writeFileSync(at('Mine.zip'), 'precious');
  await expect(run(...values)).rejects.toThrow('--force');
  expect(readFileSync(at('Mine.zip'), 'utf8')).toBe('precious');

  expect((await run(...values, '--force')).errors).toContain('Not in the mod: readme.txt');
  const files = unzipSync(readFileSync(at('Mine.zip')));
  expect(JSON.parse(Buffer.from(files['mod.json'])).name).toBe('Mine');
  expect(Object.keys(files)).toContain('TOASTART/Common/Font36/NOTE.TXT');
  await expect(run(at('A'), at('B'), '-o', at('folder'))).rejects.toThrow('must end in .zip');
});

test('even --force does not put the mod in the place of a side', async () => {
  const side = Buffer.from(zipSync({ [ARCHIVE]: archiveWith('Halt', 'new') }));
  writeFileSync(at('B.zip'), side);
  await expect(run(at('A'), at('B.zip'), '-o', at('B.zip'), '--force')).rejects.toThrow('being read');
  expect(readFileSync(at('B.zip')).equals(side)).toBe(true);
});

test('sides of which a file could not be read are not called the same', async () => {
  symlinkSync('nowhere', at('A/broken'));
  const { errors, hasFailed } = await run(at('A'), at('Same'));
  expect([hasFailed, errors]).toEqual([true, expect.stringMatching(/others could not be read\.\n$/)]);
});
