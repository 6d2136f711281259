import { useFrame, useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo } from 'react';
import { type Box3, type Camera, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Vector } from '../../../../core/assets/model';
import { fitDepthRange, frameBox } from '../../../drawing/framing';

/** A request to look at `box` from a direction, or from where the camera is. Each new object moves the camera. */
export interface Framing {
  box: Box3;
  from?: Vector;
  /** Above 1 the box's corners are cut off, which suits a track, whose corners are empty. */
  closeness?: number;
  /** On a scene's first framing: scenes with the same key share a camera, and one with `null` has its own. */
  keptBetween?: string | null;
}

const MOVES: Partial<Record<string, Vector>> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
};
const TURNS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Outlives each rig, so that a camera can be kept from one model to the next. */
const keptCamera: { target: Vector3; keptBetween?: string | null } = { target: new Vector3() };

const isPerspective = (camera: Camera): camera is PerspectiveCamera => camera instanceof PerspectiveCamera;

interface CameraRigProps {
  framing: Framing;
  /** The bounds of the whole scene. They set the speed of flight and the depth range. */
  bounds: Box3;
  /** How long flying takes to cross `bounds`, without Shift. */
  crossingSeconds: number;
  /** With `scripted`, something else moves the camera. */
  mode: 'orbit' | 'fly' | 'scripted';
}

/** Moves the camera. Flying uses the orbit controls too, with their target just in front of the camera. */
export function CameraRig({ framing, bounds, crossingSeconds, mode }: CameraRigProps): null {
  const get = useThree((state) => state.get);
  const { camera, gl, invalidate } = get();
  const controls = useMemo(() => {
    const made = Object.assign(new OrbitControls(camera), { target: keptCamera.target, zoomToCursor: true });
    // Making the controls points the camera at the origin, so it is turned back.
    camera.lookAt(keptCamera.target);
    return made;
  }, [camera]);
  // Whatever else is dragged in the view finds the controls here, to hold the camera still.
  useLayoutEffect(() => get().set({ controls }), [get, controls]);
  const held = useMemo(() => new Set<string>(), []);
  const pending = useMemo(() => ({ framing: true }), [framing]); // oxlint-disable-line react-hooks/exhaustive-deps
  const size = bounds.getSize(new Vector3()).length() || 1;

  useLayoutEffect(() => {
    if (mode === 'scripted') return undefined;
    const canvas = gl.domElement;
    const control = new AbortController();
    const redraw = (): void => invalidate();
    const ahead = (distance: number): Vector3 => camera.getWorldDirection(new Vector3()).multiplyScalar(distance);
    Object.assign(controls, {
      enableZoom: mode === 'orbit',
      enablePan: mode === 'orbit',
      rotateSpeed: mode === 'orbit' ? 1 : 0.35,
    });
    controls.connect(canvas);
    controls.addEventListener('change', redraw);
    canvas.addEventListener(
      'keydown',
      (event) => {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (MOVES[event.code] ?? TURNS[event.code]) event.preventDefault();
        held.add(event.code);
        invalidate();
      },
      control,
    );
    canvas.addEventListener('keyup', ({ code }) => held.delete(code), control);
    canvas.addEventListener('blur', () => held.clear(), control);
    canvas.addEventListener(
      'wheel',
      (event) => {
        if (mode !== 'fly') return;
        event.preventDefault();
        const step = ahead((-Math.sign(event.deltaY) * size) / 60);
        for (const point of [camera.position, controls.target]) point.add(step);
        invalidate();
      },
      { passive: false, signal: control.signal },
    );
    return () => {
      control.abort();
      controls.removeEventListener('change', redraw);
      controls.disconnect();
    };
  }, [camera, controls, gl, held, invalidate, mode, size]);

  function steer(seconds: number): void {
    const speed = (size / crossingSeconds) * seconds * (held.has('ShiftLeft') || held.has('ShiftRight') ? 4 : 1);
    for (const code of held) {
      const [move, turn] = [MOVES[code], TURNS[code]];
      if (move) {
        const step = new Vector3(...move).multiplyScalar(speed);
        if (move[1] === 0) step.applyQuaternion(camera.quaternion);
        for (const point of [camera.position, controls.target]) point.add(step);
      } else if (turn) {
        controls.rotateLeft(turn[0] * seconds * (mode === 'fly' ? -1.5 : 1.5));
        controls.rotateUp(turn[1] * seconds * (mode === 'fly' ? -1.5 : 1.5));
      } else continue;
      invalidate();
    }
  }

  useFrame((_, seconds) => {
    if (!isPerspective(camera)) return;
    const forward = camera.getWorldDirection(new Vector3());
    if (pending.framing && (!framing.keptBetween || framing.keptBetween !== keptCamera.keptBetween)) {
      controls.target.copy(
        frameBox(camera, framing.box, framing.from ? new Vector3(...framing.from) : forward.clone().negate()),
      );
      camera.position.lerp(controls.target, 1 - 1 / (framing.closeness ?? 1));
      if (framing.keptBetween !== undefined) keptCamera.keptBetween = framing.keptBetween;
      camera.getWorldDirection(forward);
    }
    pending.framing = false;
    const reach = camera.position.distanceTo(controls.target);
    const lensReach = size / 10_000;
    if (mode !== 'orbit') controls.target.copy(camera.position).addScaledVector(forward, lensReach);
    else if (reach < lensReach * 2) controls.target.copy(camera.position).addScaledVector(forward, size / 10);
    if (mode !== 'scripted') {
      steer(Math.min(seconds, 0.1));
      controls.update();
    }
    fitDepthRange(camera, bounds);
  }, -1);
  return null;
}
