import type { ReactNode } from 'react';
import { type Cell, labelOf, shownText, type Table } from '../../../core/assets/tables';
import type { GridColumn } from '../common/grid-rows';

const SAMPLED_ROWS = 60;
const LETTER_WIDTH = 8;
const HEADING_LETTER_WIDTH = 7;
const PADDING = 16;

/** Shows the text with a badge in place of each of the game's button icons. */
function withBadges(text: string): ReactNode {
  return text.split(/\{(icon [0-9A-F]{2})\}/).map((part, index) =>
    index % 2 ? (
      <span key={index} className="badge">
        {part}
      </span>
    ) : (
      part
    ),
  );
}

function withExponentApart(text: string): ReactNode {
  const [digits, exponent] = text.split(/(?=e[-+])/);
  if (!exponent) return text;
  return (
    <span className="with-exponent">
      <span>{digits}</span>
      {exponent}
    </span>
  );
}

export function gridColumnsOf({ columns, rows }: Table): GridColumn<Cell[]>[] {
  const step = Math.ceil(rows.length / SAMPLED_ROWS);
  const sample = rows.filter((_, index) => index % step === 0);
  return columns.map((column, index) => {
    const text = (row: Cell[]): string => shownText(row[index], column);
    const isText = column.format === 'text';
    // A column of numbers is measured from a sample, because they are of similar width and slow to format.
    const letters = (isText ? rows : sample).reduce((most, row) => Math.max(most, text(row).length + 1), 4);
    const widthFor = (count: number): number =>
      Math.max(count * LETTER_WIDTH, column.name.length * HEADING_LETTER_WIDTH) + PADDING;
    // Only decimals may be cut off, so the whole part of every number must fit.
    const wholeLetters = rows.reduce((most, row) => Math.max(most, String(Math.trunc(Number(row[index]))).length), 0);
    const hasDecimals = !isText && sample.some((row) => text(row).includes('.'));
    return {
      name: column.name,
      width: widthFor(Math.min(letters, 28)),
      leastWidth: hasDecimals ? widthFor(Math.min(letters, wholeLetters + 4)) : undefined,
      grows: isText && letters > 20,
      isNumber: !isText,
      text,
      value: (row) => row[index],
      render(row) {
        const label = labelOf(row[index], column);
        if (label)
          return (
            <span className="badge" data-level={row[index]}>
              {label}
            </span>
          );
        if (!isText) return withExponentApart(text(row));
        return row[index] === null ? (
          <span className="badge" data-tone="warning">
            missing
          </span>
        ) : (
          withBadges(text(row))
        );
      },
    };
  });
}
