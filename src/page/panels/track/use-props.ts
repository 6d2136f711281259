import { useLayoutEffect, useMemo, useState } from 'react';
import type { Matrix } from '../../../core/assets/model';
import type { Placement } from '../../../core/assets/scene';
import { listAt, type PropList, type PropRef, type Props, propAt } from '../../../games/mashed/assets/props';
import { numbersOf, sameNumbers } from '../../../games/mashed/editing/matrix-rows';
import { editRow } from '../../../games/mashed/editing/row-edits';
import { leafMatrices } from '../../../games/mashed/track/leaves';
import type { DrawnScene, Pick3d } from '../../drawing/drawn-scene';
import { editing } from '../../state/edits';
import { useLibrary } from '../../state/library';
import { attempt } from '../../state/notices';

export interface SelectedProp extends PropRef {
  list: PropList;
  /** Where it is shown, which during a drag is not yet where it is stored. */
  matrix: Matrix;
  /** The models and leaves that its row places. */
  placements: Placement[];
}

export interface PropEditing {
  /** With the edits that are still being written. */
  props: Props;
  selected?: SelectedProp;
  select: (prop: PropRef | undefined) => void;
  selectPicked: (picked: Pick3d | undefined) => void;
  /** Shows the selected prop elsewhere, without changing it. Undefined puts it back. */
  preview: (matrix: Matrix | undefined) => void;
  /** Each of these is one step for Undo, and `verb` names it there. */
  change: (verb: string, matrix: Matrix) => void;
  copyTo: (matrix: Matrix) => void;
  remove: () => void;
}

/** The lists as the user's edits make them, shown until the track has been read again. */
interface Draft {
  lists: PropList[];
  /** Set once every edit is written. */
  writtenAt?: { contentVersion: number; stored: Props };
}

const withMatrices = (props: Props, path: string, matrices: Matrix[]): Props => ({
  ...props,
  lists: props.lists.map((list) => (list.path === path ? { ...list, matrices } : list)),
});

function showInstances(drawn: DrawnScene, props: Props): void {
  const matricesAt = (path: string): Matrix[] => listAt(props, path)?.matrices ?? [];
  for (const { placement, paths, crown } of props.placed) {
    const rows = paths.flatMap(matricesAt);
    drawn.setInstances(drawn.scene.placements[placement], crown ? leafMatrices(rows, matricesAt(crown)) : rows);
  }
}

/** The row that was selected, after Undo or a mod has put rows before it or taken some away. */
function followRow(before: Matrix[], after: Matrix[], row: number): number {
  if (before.length === after.length || row >= before.length) return row;
  const isIt = (matrix: Matrix | undefined): boolean => matrix !== undefined && sameNumbers(matrix, before[row]);
  const found = isIt(after.at(row)) ? row : after.findIndex(isIt);
  if (found >= 0) return found;
  // It has been deleted, or else moved while other rows came or went.
  const others = before.toSpliced(row, 1);
  return others.length === after.length && others.every((other, at) => sameNumbers(other, after[at])) ? -1 : row;
}

/** The selected prop of a track, and its edits. They show at once, and are written in the background. */
export function useProps(stored: Props, drawn: DrawnScene): PropEditing {
  const contentVersion = useLibrary((state) => state.contentVersion);
  const [draft, setDraft] = useState<Draft>();
  const [choice, setChoice] = useState<PropRef & { among: Matrix[] }>();
  const [previewed, preview] = useState<Matrix>();
  const [writing] = useState({ count: 0, stored });
  useLayoutEffect(() => void (writing.stored = stored), [writing, stored]);

  const { writtenAt } = draft ?? {};
  const isOutdated = writtenAt && (writtenAt.stored !== stored || writtenAt.contentVersion !== contentVersion);
  const drafted = isOutdated ? undefined : draft?.lists;
  const props = useMemo(() => (drafted ? { ...stored, lists: drafted } : stored), [stored, drafted]);
  const list = listAt(props, choice?.path);
  const row = choice && list ? followRow(choice.among, list.matrices, choice.row) : -1;
  const matrix = list?.matrices[row];
  if (choice && list && matrix && choice.among !== list.matrices) setChoice({ ...choice, row, among: list.matrices });

  const shown = useMemo(
    () => (list && matrix && previewed ? withMatrices(props, list.path, list.matrices.with(row, previewed)) : props),
    [props, list, matrix, row, previewed],
  );
  useLayoutEffect(() => showInstances(drawn, shown), [drawn, shown]);

  function select(prop: PropRef | undefined): void {
    setChoice(prop && { ...prop, among: listAt(props, prop.path)?.matrices ?? [] });
  }

  function write(verb: string, next: Matrix | undefined, isCopy = false): void {
    preview(undefined);
    if (!list || !matrix || (next && !isCopy && sameNumbers(next, matrix))) return;
    const { path, name, matrices: old } = list;
    const rounded = next?.map(Math.fround);
    const matrices = rounded ? old.toSpliced(isCopy ? old.length : row, 1, rounded) : old.toSpliced(row, 1);
    setDraft({ lists: withMatrices(props, path, matrices).lists });
    setChoice(rounded && { path, row: isCopy ? old.length : row, among: matrices });
    const label = `${verb} matrix ${row} of ${name}`;
    writing.count++;
    attempt(label, async () => {
      try {
        await editRow(editing(), path, label, {
          row,
          was: numbersOf(matrix),
          numbers: rounded && numbersOf(rounded),
          isCopy,
        });
      } catch (error) {
        setDraft(undefined);
        throw error;
      } finally {
        const now = { contentVersion: useLibrary.getState().contentVersion, stored: writing.stored };
        if (--writing.count === 0) setDraft((last) => last && { ...last, writtenAt: now });
      }
    });
  }

  const placements = props.placed
    .filter(({ paths }) => list && paths.includes(list.path))
    .map(({ placement }) => drawn.scene.placements[placement]);
  return {
    props,
    selected: list && matrix && { path: list.path, row, list, matrix: previewed ?? matrix, placements },
    select,
    selectPicked: (picked) =>
      select(picked && propAt(props, drawn.scene.placements.indexOf(picked.placement), picked.instance ?? 0)),
    preview,
    change: (verb, next) => write(verb, next),
    copyTo: (next) => write('duplicate', next, true),
    remove: () => write('delete', undefined),
  };
}
