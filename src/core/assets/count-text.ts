const GROUPED = new Intl.NumberFormat('en');

export const numberText = (value: number): string => GROUPED.format(value);

export const countText = (count: number, noun: string, plural = `${noun}s`): string =>
  `${numberText(count)} ${count === 1 ? noun : plural}`;
