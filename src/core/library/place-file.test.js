import { expect, test } from 'vitest';
import { fill } from './build-tree';
import { entriesUnder, entryAt, lineage, newEntry } from './entry';
import { placeFiles } from './place-file';

const fileAt = (path, size) => ({
  path,
  file: size && newEntry(path.split('/').at(-1), undefined, { kind: 'text', size }),
});

function treeOf(...paths) {
  const tree = newEntry('', undefined, {});
  fill(
    tree,
    paths.map((path) => ({ path, fields: { kind: 'text', size: 1 } })),
  );
  return tree;
}
const rowsOf = (tree) =>
  entriesUnder(tree)
    .slice(1)
    .map(
      (entry) =>
        `${lineage(entry)
          .map(({ name }) => name)
          .join('/')} ${entry.size}`,
    );

test('files are added in order, replaced and taken away, and their folders follow', () => {
  const tree = treeOf('G/a/deep/1', 'G/b/2', 'G/b/10');
  expect(entryAt(tree, 'G/b/3')).toBeUndefined();
  placeFiles(tree, [fileAt('g/A/deep/1'), fileAt('G/B/3', 20), fileAt('G/b/2', 300), fileAt('G/new/x', 4000)]);
  expect(rowsOf(tree)).toEqual([
    '/G 4321',
    '/G/b 321',
    '/G/b/2 300',
    '/G/b/3 20',
    '/G/b/10 1',
    '/G/new 4000',
    '/G/new/x 4000',
  ]);
  expect(entryAt(tree, 'G/b/3').size).toBe(20);
});

test('a root stays when its last file goes', () => {
  const tree = treeOf('G/a/1');
  placeFiles(tree, [fileAt('G/a/1')]);
  expect(rowsOf(tree)).toEqual(['/G 0']);
});

test('a folder’s children are gone through no more often for a thousand files than for one', () => {
  const visitsFor = (count) => {
    const tree = treeOf('G/old');
    let visits = 0;
    Object.defineProperty(entryAt(tree, 'G/old'), 'size', { get: () => ++visits });
    placeFiles(
      tree,
      Array.from({ length: count }, (_, index) => fileAt(`G/${index}`, 1)),
    );
    return visits;
  };
  expect(visitsFor(1000)).toBe(visitsFor(1));
});
