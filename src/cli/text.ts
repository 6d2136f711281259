import type { Row } from '../core/assets/asset-summary';
import { safeLine } from './terminal';

/** A JSON key as words: `framesPerSecond` gives "Frames per second". */
export const headingOf = (key: string): string =>
  key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^uv|^./, (start) => start.toUpperCase());

/** Rows as aligned columns under headings, with numbers to the right. A column that no row fills is left out. */
export function tableLines(rows: Row[]): string[] {
  const keys = Object.keys(rows.at(0) ?? {}).filter((key) => rows.some((row) => row[key] !== undefined));
  const columns = keys.map((key) => {
    const cells = [headingOf(key), ...rows.map((row) => safeLine(String(row[key] ?? '')))];
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0);
    const isNumeric = rows.some((row) => typeof row[key] === 'number');
    return cells.map((cell) => (isNumeric ? cell.padStart(width) : cell.padEnd(width)));
  });
  return (columns.at(0) ?? []).map((_, line) =>
    columns
      .map((cells) => cells[line])
      .join('  ')
      .trimEnd(),
  );
}
