import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { MASHED_LAYOUT } from '../../games/mashed/install/installation';
import { libraryOf } from '../../testing/library';
import { destinationOf, isRouteInto } from './destination';

test.each([
  ['a first drop leads to the game', false, { path: '' }, 'a.zip/Game'],
  ['a link to the ZIP is followed', false, { path: 'a.zip' }, undefined],
  ['a second drop leads on from the ZIP', true, { path: 'a.zip' }, 'a.zip/Game'],
  ['a second drop leaves a chosen tab', true, { path: 'a.zip', view: 'bytes' }, undefined],
  ['a second drop leaves a file on screen', true, { path: 'a.zip/Game/TOASTART/a.txt' }, undefined],
])('%s', async (_, isRefresh, route, expected) => {
  const { top } = await libraryOf({ 'a.zip': zipSync({ 'Game/TOASTART/a.txt': new Uint8Array(1) }) });
  expect(destinationOf(top, { roots: top.children, isRefresh }, route, MASHED_LAYOUT)?.path).toBe(expected);
});

test.each([
  [{ path: 'Game/TOASTART/a.txt' }, true],
  [{ path: '', view: 'collection' }, true],
  [{ path: '' }, false],
  [{ path: 'Game 2/a.txt' }, false],
])('whether reopening a file and a game stays at %o is %s', (route, expected) => {
  expect(isRouteInto(['a.json', 'Game'], route)).toBe(expected);
});
