import { useMemo, useState } from 'react';
import { Box3, Vector3 } from 'three';
import type { Lighting } from '../../../core/assets/lighting';
import type { Vector } from '../../../core/assets/model';
import type { Hideable, Scene } from '../../../core/assets/scene';
import type { CameraMode } from '../../drawing/camera-link';
import { DrawnScene, type Pick3d } from '../../drawing/drawn-scene';
import { THREE_QUARTERS } from '../../drawing/framing';
import { useKept } from '../../state/visit';
import type { Framing } from './render/camera-rig';
import type { Clock } from './render/guides';
import { pickedCorners } from './render/inspection';

/** What the model panel and the course view both keep about a scene on screen. */
export interface SceneView {
  drawn: DrawnScene;
  bounds: Box3;
  /** The length of the bounds' diagonal. */
  size: number;
  clock: Clock;
  hidden: ReadonlySet<Hideable>;
  setHidden: (hidden: ReadonlySet<Hideable>) => void;
  picked?: Pick3d;
  setPicked: (picked: Pick3d | undefined) => void;
  framing: Framing;
  /** Frames `box`, or else the selection, or else everything. */
  frame: (from?: Vector, box?: Box3) => void;
  cameraMode: CameraMode;
  setCameraMode: (mode: CameraMode) => void;
}

const OVERVIEW: Vector = [0.25, 0.62, 1];

/** State that lasts as long as `owner` stays the same object. */
function useOwnedState<Value>(owner: object, initial: Value): [Value, (value: Value) => void] {
  const [state, setState] = useState<{ owner: object; value: Value }>();
  return [state?.owner === owner ? state.value : initial, (value) => setState({ owner, value })];
}

/** Pass the same `hiddenAtFirst` on each render, because a new one resets what the user has shown and hidden. */
export function useSceneView(
  scene: Scene,
  hiddenAtFirst: ReadonlySet<Hideable>,
  lighting?: Lighting,
  isCar = false,
): SceneView {
  const drawn = useMemo(() => new DrawnScene(scene, lighting), [scene, lighting]);
  const bounds = useMemo(
    () => drawn.boundsOf(({ node, placement }) => !node.isHidden && !placement.isSky && !placement.follows),
    [drawn],
  );
  const [hidden, setHidden] = useOwnedState(hiddenAtFirst, hiddenAtFirst);
  const [picked, setPicked] = useOwnedState<Pick3d | undefined>(scene.placements, undefined);
  const [framing, setFraming] = useState<Framing>({
    box: bounds,
    from: scene.environment ? OVERVIEW : THREE_QUARTERS,
    closeness: scene.environment && 1.35,
    keptBetween: isCar ? 'cars' : scene.environment ? (scene.placements.at(0)?.path ?? null) : null,
  });
  const [cameraMode, setMode] = useKept<CameraMode>('camera mode', 'orbit');
  function setCameraMode(mode: CameraMode): void {
    setMode(mode);
    // The canvas takes the focus, so that it gets the keys for flying.
    if (mode === 'fly') document.querySelector<HTMLElement>('.stage > [role=application]')?.focus();
  }
  const [clock] = useState({ time: 0 });
  function frame(from?: Vector, box = new Box3().setFromArray(picked ? pickedCorners(drawn, picked) : [])): void {
    setFraming({ box: box.isEmpty() ? bounds : box, from });
  }
  return {
    drawn,
    bounds,
    size: bounds.getSize(new Vector3()).length(),
    clock,
    hidden,
    setHidden,
    picked,
    setPicked,
    framing,
    frame,
    cameraMode,
    setCameraMode,
  };
}
