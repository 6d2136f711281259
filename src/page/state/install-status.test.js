import { expect, test } from 'vitest';
import { NO_WORK } from '../../core/mods/stored-work';
import { installStatusOf } from './install-status';

const change = (value, file = 'DATA/a.piz') => ({ file, action: 'part', kind: 'number', name: 'x', value });
const mod = (name, ...changes) => ({ name, changes, isOn: true, notes: [] });
const installed = (...mods) => ({ isFinished: true, mods });

test.each([
  ['untouched', { unsaved: [change(1, 'gamesave.bin')] }, undefined],
  ['untouched', { mods: [{ ...mod('A', change(1)), isOn: false }] }, installed()],
  ['notInstalled', { unsaved: [change(1)] }, installed()],
  ['installed', { mods: [mod('Saved since', change(1))] }, installed(mod('My changes', change(1)))],
  [
    'different',
    { mods: [mod('B', change(2)), mod('A', change(1))] },
    installed(mod('A', change(1)), mod('B', change(2))),
  ],
  ['different', {}, installed(mod('A', change(1)))],
  ['interrupted', {}, { isFinished: false, mods: [] }],
  ['restored', { unsaved: [change(1)] }, installed(mod('A', change(1))), 'original'],
  ['changed', { unsaved: [change(1)] }, installed(mod('A', change(1))), 'changed'],
])('the status is %s (case %#)', (expected, work, record, status = 'installed') => {
  const game = { work: { ...NO_WORK, ...work }, record, statuses: new Map([['data/a.piz', status]]) };
  expect(installStatusOf(game, { dataFolders: ['DATA'] })).toBe(expected);
});
