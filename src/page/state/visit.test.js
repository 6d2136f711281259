import { expect, test } from 'vitest';
import { newVisit, nextVisit } from './visit.ts';

const last = { path: 'Game/A.TXD', items: { pictures: 'Road' }, filters: { name: 'ro' }, kept: { sorting: 1 } };

test('another tab of the file keeps everything, however the path is spelt', () => {
  expect(nextVisit(last, 'game/a.txd', false)).toEqual(last);
});

test('going to an item drops the filters and nothing else', () => {
  expect(nextVisit(last, last.path, true)).toEqual({ ...last, filters: {} });
});

test('another file starts afresh', () => {
  expect(nextVisit(last, 'Game/B.TXD', false)).toEqual(newVisit('Game/B.TXD'));
});
