// What a track's matrix lists place, and what may be done to their rows.
import type { Matrix } from '../../../core/assets/model';
import { listLimit } from './matrix-limits';

/** The size of the game's tables of bodies, which hold every copy of every physics object. */
export const MOST_BODIES = 200;
export const SHAPE_COLOUR = '#38d6e0';

/** A physics object, of which a list places one copy for each row. */
export interface PropObject {
  name: string;
  /** The lines of its shape, around the origin. */
  outline: number[];
  /** The track's code knows a copy by this plus its row. */
  firstLabel?: number;
  /** The names of the scenarios that it is part of. */
  scenarios: string[];
}

export interface PropList {
  name: string;
  path: string;
  matrices: Matrix[];
  objects: PropObject[];
}

/** Says that the instances of one of the scene's placements are the rows of these lists, in turn. */
export interface Placed {
  placement: number;
  paths: string[];
  /** Set for leaves. Each row then has an instance for every row of this list. */
  crown?: string;
}

export interface Props {
  lists: PropList[];
  placed: Placed[];
  /** The copies of physics objects that no list places. */
  otherBodies: number;
}

/** One row of one list. */
export interface PropRef {
  path: string;
  row: number;
}

export const listAt = ({ lists }: Props, path: string | undefined): PropList | undefined =>
  lists.find((list) => list.path === path);

/** The row that places an instance. A leaf belongs to its tree. */
export function propAt(props: Props, placement: number, instance: number): PropRef | undefined {
  const placed = props.placed.find((one) => one.placement === placement);
  let row = Math.floor(instance / (listAt(props, placed?.crown)?.matrices.length ?? 1));
  for (const path of placed?.paths ?? []) {
    const count = listAt(props, path)?.matrices.length ?? 0;
    if (row < count) return { path, row };
    row -= count;
  }
  return undefined;
}

/** Why a list cannot have another row, if it cannot. */
export function copyFault(
  { lists, otherBodies }: Props,
  list: PropList,
  edition: string | undefined,
): string | undefined {
  const count = list.matrices.length;
  const { most, reason } = listLimit(edition, count);
  if (count >= most) return `The list is full. ${reason}`;
  const bodies = lists.reduce((sum, { matrices, objects }) => sum + matrices.length * objects.length, otherBodies);
  if (list.objects.length > 0 && bodies + list.objects.length > MOST_BODIES)
    return `The track has ${bodies} copies of physics objects, and the game has room for ${MOST_BODIES}.`;
  const nextLabels = list.objects.flatMap(({ firstLabel }) => (firstLabel === undefined ? [] : firstLabel + count));
  const holder = lists
    .flatMap(({ objects }) => objects)
    .find(({ firstLabel = Number.NaN }) => nextLabels.includes(firstLabel));
  return holder && `A copy would get the label ${holder.firstLabel}, which ${holder.name} has.`;
}

/** Why a list cannot lose a row, if it cannot. */
export function deleteFault({ matrices, objects }: PropList): string | undefined {
  const scenario = objects.flatMap(({ scenarios }) => scenarios).at(0);
  return matrices.length === 1 && scenario !== undefined
    ? `It is the last of its list, and the scenario “${scenario}” relies on it. Move it out of the way instead.`
    : undefined;
}
