// A table's filter is one text. It holds words that may be in any column, and conditions such as `Line:"Race 2"` or `X:>10`.
import { escapePattern, folded } from '../../../core/assets/names';

export interface FilteredColumn<Row> {
  name: string;
  isNumber?: boolean;
  text(row: Row): string;
  /** The value to sort and compare by. Without it, the column's text is used. */
  value?(row: Row): number | string | null | undefined;
}

interface Filter {
  words: string;
  /** By the name of the column. */
  conditions: Map<string, string>;
}

type Named = { name: string }[];

const quoted = (text: string): string => (/[\s"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export function parseFilter(filter: string, columns: Named): Filter {
  const names = new Map(columns.map(({ name }) => [name.toLowerCase(), name]));
  const anyName = [...names.keys()].map(escapePattern).join('|');
  const term = new RegExp(`(?<=^|\\s)(${anyName}):(?:"((?:[^"]|"")*)"?|(\\S+))`, 'gi');
  const conditions = new Map<string, string>();
  const words = filter.replace(term, (_, name: string, inQuotes: string | undefined, bare: string) => {
    conditions.set(names.get(name.toLowerCase()) ?? name, inQuotes?.replaceAll('""', '"') ?? bare);
    return '';
  });
  return { words: words.trim(), conditions };
}

/** The filter with another condition for one column. An empty condition removes the column's. */
export function withCondition(filter: string, columns: Named, column: string, condition: string): string {
  const { words, conditions } = parseFilter(filter, columns);
  const terms = [...conditions.set(column, condition)].map(([name, text]) => text && `${name}:${quoted(text)}`);
  return [...terms, words].filter(Boolean).join(' ');
}

/** Drops the thousands separators, so that a search for 11028 finds 11,028. */
const searchable = (text: string): string => text.toLowerCase().replace(/(?<=\d),(?=\d{3})/g, '');

/** Adds a copy without accents, so that a search for e also finds é, while one for é finds only é. */
const withUnaccented = (text: string): string => `${text}\t${folded(text)}`;

/** A row as it is searched for words, with a tab on both sides of each cell. */
export const rowText = <Row>(row: Row, columns: FilteredColumn<Row>[]): string =>
  `\t${withUnaccented(searchable(columns.map((column) => column.text(row)).join('\t')))}\t`;

const NUMBER = String.raw`-?\d*\.?\d+`;
const COMPARISON = new RegExp(`^([<>]=?)\\s*(${NUMBER})$`);
const RANGE = new RegExp(`^(${NUMBER})\\s*\\.\\.\\s*(${NUMBER})$`);
const ONE_NUMBER = new RegExp(`^${NUMBER}$`);

function boundsTest(condition: string): ((value: number) => boolean) | undefined {
  const [, low, high] = RANGE.exec(condition) ?? [];
  if (low) return (value) => value >= Number(low) && value <= Number(high);
  const [, sign, bound] = COMPARISON.exec(condition) ?? [];
  if (!sign) return undefined;
  return (value) => (value === Number(bound) ? sign.endsWith('=') : value < Number(bound) === sign.startsWith('<'));
}

function conditionTest<Row>(column: FilteredColumn<Row>, typed: string): (row: Row) => boolean {
  const condition = searchable(typed.trim());
  const textOf = (row: Row): string => searchable(column.text(row));
  const isWithin = column.isNumber && boundsTest(condition);
  if (isWithin) {
    return (row) => {
      const value = column.value ? column.value(row) : Number.parseFloat(textOf(row));
      return typeof value === 'number' && !Number.isNaN(value) && isWithin(value);
    };
  }
  // A number finds itself with any further decimals: 1 finds 1.5, but not 15.
  if (column.isNumber && ONE_NUMBER.test(condition))
    return (row) => `${textOf(row)}.`.startsWith(condition.includes('.') ? condition : `${condition}.`);
  return (row) => withUnaccented(textOf(row)).includes(condition);
}

/** `texts` gives the `rowText` of each row. It is asked only if the filter has words. */
export function filterRows<Row>(
  rows: Row[],
  columns: FilteredColumn<Row>[],
  filter: string,
  texts = (): string[] => rows.map((row) => rowText(row, columns)),
): Row[] {
  const { words, conditions } = parseFilter(filter, columns);
  const tests = columns.flatMap((column) => {
    const condition = conditions.get(column.name);
    return condition ? conditionTest(column, condition) : [];
  });
  if (!words && tests.length === 0) return rows;
  const phrase = searchable(words).replace(/\s+/g, ' ');
  const searched = phrase ? texts() : [];
  // Words that make up a whole cell, such as "Race 2", mean that cell, and not "Race 1" beside some other 2.
  const wanted = searched.some((text) => text.includes(`\t${phrase}\t`)) ? [phrase] : phrase.split(' ').filter(Boolean);
  return rows.filter(
    (row, index) => wanted.every((word) => searched[index].includes(word)) && tests.every((test) => test(row)),
  );
}
