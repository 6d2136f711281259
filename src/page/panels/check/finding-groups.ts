import { groupBy } from '../../../core/assets/group-by';
import { compareNames, foldersAbove } from '../../../core/assets/names';
import type { PlacedFinding } from '../../../core/workspace/check-tree';

const byLevel = (a: PlacedFinding, b: PlacedFinding): number => a.level.localeCompare(b.level);

/**
 * The findings of each file, with errors first. What cannot be read inside a damaged archive goes with that archive,
 * after its own findings, because one cut would otherwise fill the list.
 */
export function groupFindings(findings: PlacedFinding[]): Map<string, PlacedFinding[]> {
  const damaged = new Set(findings.filter(({ kind }) => kind === 'failure').map(({ path }) => path));
  const causeOf = ({ path, kind }: PlacedFinding): string =>
    (kind === 'failure' && foldersAbove(path).find((outer) => damaged.has(outer))) || path;
  return groupBy(
    findings.toSorted((a, b) => byLevel(a, b) || compareNames(a.path, b.path)),
    causeOf,
  );
}
