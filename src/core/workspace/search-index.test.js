import { expect, test } from 'vitest';
import { newWorkspace, picked } from '../../testing/library';
import { SearchIndex } from './search-index';

async function indexOf(contents, beforeJob) {
  const workspace = newWorkspace({ beforeJob });
  await workspace.open(picked(contents));
  const index = new SearchIndex(workspace);
  await index.refresh();
  const find = (query) => index.search(query, 9).map(({ path, item }) => [path, item].join(' ').trim());
  return { workspace, index, find };
}

test('a word may name the place, and a typing slip is forgiven', async () => {
  const { find } = await indexOf({ 'A/city/a.lua': '\nFountain(1)', 'A/bay/a.lua': 'Fountain(1)' });
  expect(find('fountain')).toEqual(['A/bay/a.lua 1', 'A/city/a.lua 2']);
  expect([find('city fountain'), find('fountain bay')]).toEqual([['A/city/a.lua 2'], ['A/bay/a.lua 1']]);
  expect(find('fountian')).toHaveLength(2);
});

test('a refresh forgets what was closed, and does not read an unchanged file again', async () => {
  let reads = 0;
  const count = (job) => (reads += Number(job === 'namesInside'));
  const { workspace, index, find } = await indexOf({ 'a.lua': 'Fountain(1)', 'b.lua': 'Fountain(2)' }, count);
  workspace.roots.close(workspace.tree.children[0]);
  await index.refresh();
  expect([find('fountain'), reads]).toEqual([['b.lua 1'], 1]);
});

test('a refresh that failed is tried again by the next', async () => {
  let failures = 1;
  const workspace = newWorkspace({
    beforeJob(job) {
      if (job === 'namesInside' && failures-- > 0) throw new Error('A worker stopped.');
    },
  });
  await workspace.open(picked({ 'a.lua': 'Fountain(1)' }));
  const index = new SearchIndex(workspace);
  await expect(index.refresh()).rejects.toThrow('A worker stopped.');
  await index.refresh();
  expect(index.search('fountain', 9)).toHaveLength(1);
});
