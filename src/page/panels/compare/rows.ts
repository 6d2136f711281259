import type { PartVersion } from '../../../core/inspect/differences';
import type { FileEntry } from '../../../core/library/entry';
import type { Comparison, Difference } from '../../../core/workspace/compare-trees';
import type { Route } from '../../state/route';
import { sizeText } from '../common/format';

/** What one side has of a row, and where it can be seen. */
export interface Version extends Pick<PartVersion, 'text' | 'levels'> {
  route: Route;
}

/** A file, an entry or a part, as a line of the list. */
export interface Row {
  /** How many archives and files it lies in. */
  depth: number;
  /** Its name within the row above that holds it. */
  label: string;
  /** Its name from the top, which a filtered or sorted list shows. */
  fullName: string;
  /** For a file or an entry. */
  file?: FileEntry;
  status: Difference['status'];
  /** Its old name, if it was renamed. */
  from?: string;
  note?: string;
  before?: Version;
  after?: Version;
}

const fileVersion = (file?: FileEntry): Version | undefined =>
  file && { text: sizeText(file.size), route: { path: file.path } };

const partVersion = (file?: FileEntry, part?: PartVersion): Version | undefined =>
  file &&
  part && { text: part.text, levels: part.levels, route: { path: file.path, view: part.view, item: part.item } };

export function rowsOf({ differences, after: top }: Comparison): Row[] {
  function rowsFor(difference: Difference, depth: number, above: string): Row[] {
    const { path, status, from, note, before, after, entries, parts } = difference;
    const within = (whole: string): string => whole.slice(above.length && above.length + 1);
    const fullName = path || top.name;
    const own: Row = {
      depth,
      label: within(path) || top.name,
      fullName,
      file: after ?? before,
      status,
      from: from && within(from),
      note,
      before: fileVersion(before),
      after: fileVersion(after),
    };
    const inner = parts.map(
      (part): Row => ({
        depth: depth + 1,
        label: `${part.kind} ${part.name}`,
        fullName: `${fullName}: ${part.kind} ${part.name}`,
        status: part.status,
        from: part.from,
        before: partVersion(before, part.before),
        after: partVersion(after, part.after),
      }),
    );
    return [own, ...inner, ...entries.flatMap((entry) => rowsFor(entry, depth + 1, path))];
  }
  return differences.flatMap((difference) => rowsFor(difference, 0, ''));
}
