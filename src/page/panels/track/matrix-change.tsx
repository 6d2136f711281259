// How the Changes panel shows a row of a matrix list.
import type { ReactNode } from 'react';
import { positionOf } from '../../../core/assets/geometry';
import type { Table } from '../../../core/assets/tables';
import {
  DELETED,
  isAddedName,
  type MatrixRow,
  matrixOf,
  type RowPart,
  readRowValue,
  rowsIn,
  sameNumbers,
} from '../../../games/mashed/editing/matrix-rows';
import { degreesOf, poseOf } from './prop-pose';

const listed = (values: number[], digits: number): string =>
  values.map((value) => Number(value.toFixed(digits))).join(', ');

function linesOf(numbers: number[]): string[] {
  const matrix = matrixOf(numbers);
  return [
    `at ${listed(positionOf(matrix), 3)}`,
    `turned ${listed(degreesOf(matrix), 1)}`,
    `scaled ${listed(poseOf(matrix).scale.toArray(), 3)}`,
  ];
}

/** The row's number in the list that the change gives, if it is still there. */
export function matrixItem({ value }: RowPart, after: Table | undefined): string | undefined {
  const position = readRowValue(value)?.numbers.slice(0, 3);
  const row = after && position && rowsIn(after).find(({ numbers }) => sameNumbers(position, numbers));
  return row?.origin?.toString();
}

/** The two sides of a change. `rows` are the list's before it. A turn or a scale shows if it changes. */
export function matrixSides({ name, value }: RowPart, rows: MatrixRow[]): { before: ReactNode; after: ReactNode } {
  const old = rows.find((row) => row.name === name.toLowerCase())?.numbers;
  const [before, after] = [old, readRowValue(value, old)?.numbers].map((numbers) => numbers && linesOf(numbers));
  const show = (lines: string[] | undefined): ReactNode =>
    lines?.map((line, at) => (at === 0 || before?.[at] !== after?.[at]) && <div key={at}>{line}</div>);
  return {
    before: !old && isAddedName(name) ? <i>not there</i> : show(before),
    after: value === DELETED ? <i>deleted</i> : show(after),
  };
}
