import { useMemo, useState } from 'react';
import type { Scene } from '../../../core/assets/scene';
import type { Props } from '../../../games/mashed/assets/props';
import { differsOnlyInInstances, isSameData } from '../../drawing/same-scene';

/** The first of a run of values that are all alike, so that what is made from it is not made again. */
export function useSteady<Value>(value: Value, isAlike: (kept: Value, next: Value) => boolean = isSameData): Value {
  const [held] = useState({ value });
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- only a new value is compared
  return useMemo(() => (isAlike(held.value, value) ? held.value : (held.value = value)), [value]);
}

/**
 * A track is read again after every edit. If only its props have changed, this gives the scene that is already on the
 * GPU. Its placements are copies, whose instances may be set.
 */
export function useSteadyScene(scene: Scene, props: Props): Scene {
  const [last] = useState({ props });
  const steady = useSteady(scene, (kept, next) => {
    const hasMoved = !isSameData(last.props, props);
    last.props = props;
    const movable = props.placed.map(({ placement }) => placement);
    return differsOnlyInInstances(kept, next, movable, hasMoved);
  });
  return useMemo(() => ({ ...steady, placements: steady.placements.map((placement) => ({ ...placement })) }), [steady]);
}
