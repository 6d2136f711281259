import { expect, test } from 'vitest';
import { entryAt } from '../../core/library/entry';
import { newWorkspace, picked } from '../../testing/library';
import { filesOnDiskIn, sourceOf, sources } from './sources';

async function opened(contents, handles) {
  const [workspace, files] = [newWorkspace(), picked(contents)];
  const { roots } = await workspace.open(files);
  return { tree: workspace.tree, open: () => sourceOf(roots[0], files, { handles }) };
}

test.each([
  ['its own handle, where the browser gives one', 'new', 'new'],
  ['the earlier handle otherwise', undefined, 'earlier'],
])('a folder that is opened again has %s', async (_, given, expected) => {
  const source = (await opened({ 'Game/a': 'a' }, new Map([['Game', Promise.resolve(given)]]))).open();
  source.handle = 'earlier';
  await source.settled;
  expect(source.handle).toBe(expected);
});

test('the files on disk in a folder include those that the tree hides', async () => {
  const { tree, open } = await opened({ 'Top/City/a': 'a', 'Top/City/Thumbs.db': 't', 'Top/City2/b': 'b' });
  sources.set('Top', open());
  expect(filesOnDiskIn(entryAt(tree, 'Top/City')).map(({ path }) => path)).toEqual(['a', 'Thumbs.db']);
});
