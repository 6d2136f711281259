import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { Box3, Vector3 } from 'three';
import { findModelItem } from '../../../core/assets/model-item';
import { THREE_QUARTERS } from '../../drawing/framing';
import { useRoute } from '../../state/route';
import { branchBox, differsMuch } from './framing-boxes';
import { pickedCorners } from './render/inspection';
import type { SceneView } from './use-scene-view';

/**
 * Selects and frames what the URL's item names, and frames everything when `arrangement` changes or an edit
 * gives the model another size or place. Returns a `frame` that also works for a row of the outline that has no surface.
 */
export function useModelFraming(view: SceneView, arrangement: string): SceneView['frame'] {
  const { drawn, picked, hidden, size, bounds } = view;
  const [framed, setFramed] = useState({ arrangement, bounds });
  if (framed.arrangement !== arrangement || differsMuch(framed.bounds, bounds)) {
    setFramed({ arrangement, bounds });
    view.frame(undefined, bounds);
  }

  const item = useRoute((route) => route.item);
  const { placements } = drawn.scene;
  const framedItem = useRef<string>(undefined);
  const goTo = useEffectEvent((name: string) => {
    const placement = placements.at(0);
    const found = placement && findModelItem(placement.model, name);
    if (!found) return;
    const box = new Box3().setFromArray(pickedCorners(drawn, { placement, ...found }));
    view.setPicked({ placement, ...found, point: box.getCenter(new Vector3()).toArray() });
    // The scene comes again after an edit or with more textures, and the camera then stays where it is.
    if (framedItem.current === name) return;
    framedItem.current = name;
    // The margin shows some of what lies around it.
    view.frame(THREE_QUARTERS, box.expandByScalar(size / 30));
  });
  useEffect(() => (item === undefined ? undefined : goTo(item)), [item, placements]);

  return (from, box) => {
    if (box || !picked || picked.node.mesh) return view.frame(from, box);
    const { min, max } = branchBox(picked.placement.model, picked.node, hidden, size / 10);
    view.frame(from, new Box3(new Vector3(...min), new Vector3(...max)));
  };
}
