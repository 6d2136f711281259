import { expect, test } from 'vitest';
import { filterRows, parseFilter, withCondition } from './grid-filter';

const COLUMNS = ['Line', 'Point', 'Rotation X'].map((name, index) => ({
  name,
  isNumber: index > 0,
  text: (row) => String(row[index]),
  value: (row) => row[index],
}));
const ROWS = [
  ['Race 1', 2, -1.5],
  ['Race 1', 12, 0.25],
  ['Race 2', 0, 1.5],
  ['Race 2', 1, 15],
  ['Départ: go', 20, null],
];

test.each([
  ['Race 2', [2, 3]],
  ['race  2 ', [2, 3]],
  ['race 12', [1]],
  ['depart:', [4]],
  ['line:"Race 2"', [2, 3]],
  ['Line:"Race 2', [2, 3]],
  ['Line:depart', [4]],
  ['Point:2', [0]],
  ['Point:>2', [1, 4]],
  ['Point:>=2 race', [0, 1]],
  ['Point:1..12', [0, 1, 3]],
  ['Rotation X:1', [2]],
  ['Rotation X:0.2', [1]],
  ['Rotation X:<=0.25', [0, 1]],
  ['Rotation X:-2..2 Line:1', [0, 1]],
  ['', [0, 1, 2, 3, 4]],
])('the filter %j finds the rows %j', (filter, expected) => {
  expect(filterRows(ROWS, COLUMNS, filter).map((row) => ROWS.indexOf(row))).toEqual(expected);
});

test.each(['Race ', '"', 'say "Point:1" ', '>'])('the condition %j reads back, and leaves the rest alone', (typed) => {
  const filter = withCondition('go Point:3', COLUMNS, 'Line', typed);
  const { words, conditions } = parseFilter(filter, COLUMNS);
  expect([words, Object.fromEntries(conditions)]).toEqual(['go', { Point: '3', Line: typed }]);
  expect(withCondition(filter, COLUMNS, 'Line', '')).toBe('Point:3 go');
});
