import { useThree } from '@react-three/fiber';
import { type ReactNode, useEffectEvent, useLayoutEffect, useMemo } from 'react';
import { Controls, Object3D } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { boxEdges } from '../../../core/assets/line-shapes';
import type { Matrix } from '../../../core/assets/model';
import { SHAPE_COLOUR } from '../../../games/mashed/assets/props';
import { GUIDE_COLOUR } from '../model/render/guides';
import { Lines } from '../model/render/lines';
import { movedTo, poseOf, scaledTo, turnedTo } from './prop-pose';
import { localBoxOf } from './prop-shape';
import type { PropEditing, SelectedProp } from './use-props';

export type HandleMode = 'move' | 'turn' | 'scale';
const THREE_MODES = { move: 'translate', turn: 'rotate', scale: 'scale' } as const;
const SNAPS = { translationSnap: 0.5, rotationSnap: Math.PI / 12, scaleSnap: 0.1 };
const NO_SNAPS = { translationSnap: null, rotationSnap: null, scaleSnap: null };

/** The selected prop's box, and its physics shape, which the game does not scale. */
export function PropOutline({ prop: { matrix, list, placements } }: { prop: SelectedProp }): ReactNode {
  const [first] = placements;
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- a list's placements change together
  const box = useMemo(() => boxEdges(localBoxOf({ placements })), [list.path, first]);
  const shape = useMemo(() => list.objects.flatMap(({ outline }) => outline), [list.objects]);
  const [scaled, unscaled] = useMemo(
    () => [Object.assign(new Object3D(), { matrixAutoUpdate: false }), new Object3D()],
    [],
  );
  useLayoutEffect(() => {
    const { position, quaternion } = poseOf(matrix);
    scaled.matrix.fromArray(matrix);
    scaled.matrixWorldNeedsUpdate = true;
    unscaled.position.copy(position);
    unscaled.quaternion.copy(quaternion);
  }, [matrix, scaled, unscaled]);
  return (
    <>
      <primitive object={scaled}>
        <Lines ends={box} colour={GUIDE_COLOUR} width={2} />
      </primitive>
      <primitive object={unscaled}>
        <Lines ends={shape} colour={SHAPE_COLOUR} width={2} />
      </primitive>
    </>
  );
}

interface PropHandlesProps extends Pick<PropEditing, 'preview' | 'change'> {
  matrix: Matrix;
  mode: HandleMode;
  /** Told whether the last press was on a handle, so that it does not pick what lies behind. */
  press: { isOnHandle: boolean };
}

/** Handles to drag. Shift snaps, and Escape gives a drag up. */
export function PropHandles({ matrix, mode, press, preview, change }: PropHandlesProps): ReactNode {
  const get = useThree((state) => state.get);
  const [object, handles] = useMemo(() => {
    const grip = new Object3D();
    return [grip, Object.assign(new TransformControls(get().camera).attach(grip), { size: 0.8 })] as const;
  }, [get]);
  useLayoutEffect(() => {
    handles.mode = THREE_MODES[mode];
    if (handles.dragging) return;
    const { position, quaternion, scale } = poseOf(matrix);
    object.position.copy(position);
    object.quaternion.copy(quaternion);
    object.scale.copy(scale);
  });

  const begin = useEffectEvent(() => ({ start: matrix, mode }));
  const show = useEffectEvent(preview);
  const finish = useEffectEvent(change);
  useLayoutEffect(() => {
    const { gl, invalidate } = get();
    const canvas = gl.domElement;
    const control = new AbortController();
    const early = { capture: true, signal: control.signal };
    let drag: { start: Matrix; mode: HandleMode; now?: Matrix } | undefined;
    const holdCamera = (isHeld: boolean): void => {
      const { controls } = get();
      if (controls instanceof Controls) controls.enabled = !isHeld;
    };
    const listeners = {
      change: () => invalidate(),
      mouseDown() {
        drag = begin();
        press.isOnHandle = true;
        holdCamera(true);
      },
      objectChange() {
        if (!drag) return;
        if (drag.mode === 'move') drag.now = movedTo(drag.start, object.position.toArray());
        else if (drag.mode === 'turn') drag.now = turnedTo(drag.start, object.quaternion);
        else drag.now = scaledTo(drag.start, object.scale.toArray());
        show(drag.now);
      },
      mouseUp() {
        if (drag?.now) finish(drag.mode, drag.now);
        drag = undefined;
        holdCamera(false);
      },
    };
    function giveUp(): void {
      drag = undefined;
      handles.dragging = false;
      show(undefined);
    }
    const types = ['change', 'mouseDown', 'objectChange', 'mouseUp'] as const;
    for (const type of types) handles.addEventListener(type, listeners[type]);
    canvas.addEventListener('pointerdown', () => (press.isOnHandle = false), early);
    canvas.addEventListener(
      'pointermove',
      ({ shiftKey }) => Object.assign(handles, shiftKey ? SNAPS : NO_SNAPS),
      early,
    );
    canvas.addEventListener('pointerup', () => holdCamera(false), control);
    canvas.addEventListener('pointercancel', () => (giveUp(), holdCamera(false)), control);
    window.addEventListener(
      'keydown',
      (event) => {
        if (!drag) press.isOnHandle = false;
        else if (event.key !== 'Shift') {
          // No other shortcut may change the prop while it is held.
          event.stopPropagation();
          if (event.key === 'Escape') giveUp();
        }
      },
      early,
    );
    handles.connect(canvas);
    return () => {
      control.abort();
      for (const type of types) handles.removeEventListener(type, listeners[type]);
      if (drag) giveUp();
      holdCamera(false);
      press.isOnHandle = false;
      const { touchAction } = canvas.style;
      handles.dispose();
      // The camera's controls still need what the handles have just cleared.
      canvas.style.touchAction = touchAction;
    };
  }, [get, handles, object, press]);

  return (
    <>
      <primitive object={object} />
      <primitive object={handles.getHelper()} />
    </>
  );
}
