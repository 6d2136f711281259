import { expect, test } from 'vitest';
import { checkTree } from '../../../core/workspace/check-tree';
import { libraryOf, sampleContents } from '../../../testing/library';
import { groupFindings } from './finding-groups';

test('a cut archive is one group, led by its own finding, and hides no other file', async () => {
  const whole = sampleContents()['Sample/TOASTART/TRACKS/Bay.piz'];
  const { workspace } = await libraryOf({
    'G/Bay.piz': whole.subarray(0, 5000),
    'G/Bay.piz.txd': '',
    'G/a.gif': 'GIF89a',
  });
  const { findings } = await checkTree(await workspace.snapshot(''));
  const groups = groupFindings(findings);
  expect([...groups.keys()]).toEqual(['G/Bay.piz', 'G/Bay.piz.txd', 'G/a.gif']);
  const cut = groups.get('G/Bay.piz');
  expect([cut[0].path, cut.at(-1).path]).toEqual(['G/Bay.piz', expect.stringContaining('G/Bay.piz/')]);
  expect([...groups.values()].flat()).toHaveLength(findings.length);
});
