import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writePiz } from '../formats/piz';
import { applyEdit, contentOf, membersOf } from './apply-edit';
import { rebase } from './rebase';

const archiveOf = (files) =>
  new Blob([writePiz(Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text) })))]);
const filesIn = async (archive) =>
  Object.fromEntries(
    await Promise.all(
      (await membersOf(archive)).map(async (member) => [member.name, await contentOf(archive, member).text()]),
    ),
  );
const applied = async (base, edit) => (edit && (await applyEdit(base, edit)))?.blob ?? base;
const from = (name) => ({ name, nth: 0 });
const base = archiveOf({ A: 'a', B: 'b', C: 'c' });

test('whichever step is installed, every step still gives what it gave, and that one is no change', async () => {
  // Each entry is deleted or takes any of the names, which covers swaps and names that are used again.
  const step = fc
    .tuple(
      fc.shuffledSubarray(['A', 'B', 'C', 'D', 'E'], { minLength: 4 }),
      fc.array(fc.nat(3), { minLength: 4, maxLength: 4 }),
    )
    .map(([names, actions]) => ({
      members: [
        ...['A', 'B', 'C'].map((name, at) => ({
          from: from(name),
          to: actions[at] === 0 ? undefined : names[at],
          content: actions[at] === 1 ? new Blob([`new ${name}`]) : undefined,
        })),
        { to: names[3], content: new Blob([`added ${actions[3]}`]) },
      ],
    }));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 3 }), fc.nat(), async (steps, pick) => {
      const edits = [undefined, ...steps];
      const installed = pick % edits.length;
      const disk = await applied(base, edits[installed]);
      const results = await rebase('a.piz', { base, shown: steps }, edits, disk);
      for (const [at, { edit, clashes }] of results.entries()) {
        expect(await filesIn(await applied(disk, edit))).toEqual(await filesIn(await applied(base, edits[at])));
        expect(clashes).toEqual([]);
      }
      expect(await applied(disk, results[installed].edit)).toBe(disk);
    }),
    { seed: 7, numRuns: 150 },
  );
});

test('what another program changed stays, and a clash is named', async () => {
  const members = [
    { from: from('A'), to: 'A', content: new Blob(['mine']) },
    { from: from('B'), to: 'D' },
    { from: from('C'), to: 'E' },
  ];
  const disk = archiveOf({ A: 'theirs', B: 'newer', F: 'f' });
  const [{ edit, clashes }] = await rebase('a.piz', { base, shown: [{ members }] }, [{ members }], disk);
  expect(await filesIn(await applied(disk, edit))).toEqual({ A: 'mine', D: 'newer', E: 'c', F: 'f' });
  expect(clashes).toEqual(['A']);
});

const swap = [
  { from: from('A'), to: 'B' },
  { from: from('B'), to: 'A' },
];

test.each([
  [
    'an undone step is installed',
    { A: 'b', B: 'a', C: 'c' },
    [swap[1], { from: from('A'), to: 'D' }],
    { A: 'b', D: 'a', C: 'c' },
    [],
  ],
  ['a swapped entry is edited', { A: 'b!', B: 'a', C: 'c' }, swap, { A: 'b', B: 'a', C: 'c' }, ['A']],
  ['another entry is edited', { A: 'b', B: 'a', C: 'c!' }, swap, { A: 'b', B: 'a', C: 'c!' }, []],
])('a swap is not made twice where %s', async (_, onDisk, members, expected, clashing) => {
  const disk = archiveOf(onDisk);
  const [{ edit, clashes }] = await rebase(
    'a.piz',
    { base, shown: [{ members: swap }, { members }] },
    [{ members }],
    disk,
  );
  expect([await filesIn(await applied(disk, edit)), clashes]).toEqual([expected, clashing]);
});

test.each([
  ['videocfg.bin', 'aaaaBBBB', 'AaaaBBBB', []],
  ['videocfg.bin', 'XaaaBBBB', 'AaaaBBBB', []],
  ['videocfg.bin', 'aaZabbbb', 'Aaaabbbb', ['videocfg.bin']],
  ['a.txd', 'aaaaBBBB', 'Aaaabbbb', ['a.txd']],
])('%s, now %s on disk, becomes %s', async (name, disk, expected, clashing) => {
  const edits = [{ content: new Blob(['Aaaabbbb']) }];
  const [{ edit, clashes }] = await rebase(
    name,
    { base: new Blob(['aaaabbbb']), shown: [{ content: new Blob(['Xaaabbbb']) }, ...edits] },
    edits,
    new Blob([disk]),
  );
  expect([await edit.content.text(), clashes]).toEqual([expected, clashing]);
});
