import { sameName, UniqueNames } from '../../assets/names';

/** What `?item=` calls each of these: its name, with a suffix where names repeat. */
export function itemNames(things: { name: string }[]): string[] {
  const names = new UniqueNames();
  return things.map(({ name }) => names.claim(name || 'unnamed'));
}

/** The first, if none has the name. */
export const indexOfItem = (names: string[], item: string | undefined): number =>
  Math.max(
    0,
    names.findIndex((name) => sameName(name, item ?? '')),
  );
