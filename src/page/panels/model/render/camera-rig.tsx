import { useFrame, useThree } from '@react-three/fiber';
import { useLayoutEffect, useMemo } from 'react';
import { type Box3, type Camera, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Vector } from '../../../../core/assets/model';
import type { CameraMode } from '../../../drawing/camera-link';
import type { DrawnScene } from '../../../drawing/drawn-scene';
import { fitDepthRange, frameBox } from '../../../drawing/framing';
import { headingOf, isLost, liftAboveGround } from '../../../drawing/ground';
import { usePhoto } from '../photo/photo-store';
import { MOVES, TURNS, watchFlightKeys } from './flight-keys';
import { watchGestures } from './gestures';
import { useCameraLink } from './use-camera-link';

/** A request to look at `box` from a direction, or from where the camera is. Each new object moves the camera. */
export interface Framing {
  box: Box3;
  from?: Vector;
  /** Above 1 the box's corners are cut off, which suits a track, whose corners are empty. */
  closeness?: number;
  /** On a scene's first framing: scenes with the same key share a camera, and one with `null` has its own. */
  keptBetween?: string | null;
}

/** Outlives each rig, so that a camera can be kept from one model to the next. */
const keptCamera: {
  target: Vector3;
  keptBetween?: string | null;
  /** Until the camera leaves its first framing, the link does without it. */
  isMoved?: boolean;
} = { target: new Vector3() };

const isPerspective = (camera: Camera): camera is PerspectiveCamera => camera instanceof PerspectiveCamera;

interface CameraRigProps {
  framing: Framing;
  /** The bounds of the whole scene. They set the speed of flight and the depth range. */
  bounds: Box3;
  /** How long flying takes to cross `bounds`, without Shift. */
  crossingSeconds: number;
  /** A track, whose ground the camera stays above. */
  ground?: DrawnScene;
  mode: CameraMode;
  /** Called when the link asks for a mode. */
  onMode: (mode: CameraMode) => void;
  /** Set while something else moves the camera. */
  isScripted?: boolean;
}

/** Moves the camera. Flying uses the orbit controls too, with their target just in front of the camera. */
export function CameraRig({
  framing,
  bounds,
  crossingSeconds,
  ground,
  mode,
  onMode,
  isScripted,
}: CameraRigProps): null {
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
  const last = useMemo(
    () => ({
      position: new Vector3(),
      hasDrawn: false,
      isFollowing: false,
      linkedMode: undefined as CameraMode | undefined,
    }),
    [],
  );
  const link = useCameraLink(invalidate);
  const size = bounds.getSize(new Vector3()).length() || 1;

  useLayoutEffect(() => {
    if (isScripted) return undefined;
    const canvas = gl.domElement;
    const control = new AbortController();
    const redraw = (): void => void (last.isFollowing || invalidate());
    function flyAhead(distance: number): void {
      if (mode !== 'fly') return;
      const step = camera.getWorldDirection(new Vector3()).multiplyScalar(distance);
      for (const point of [camera.position, controls.target]) point.add(step);
      invalidate();
    }
    Object.assign(controls, {
      enableZoom: mode === 'orbit',
      enablePan: mode === 'orbit',
      rotateSpeed: mode === 'orbit' ? 1 : 0.35,
    });
    controls.connect(canvas);
    controls.addEventListener('change', redraw);
    watchFlightKeys(canvas, held, redraw, control);
    watchGestures(canvas, { onPinch: (pixels) => flyAhead((pixels * size) / 1500) }, control);
    canvas.addEventListener(
      'wheel',
      (event) => {
        event.preventDefault();
        flyAhead((-Math.sign(event.deltaY) * size) / 60);
      },
      { passive: false, signal: control.signal },
    );
    return () => {
      control.abort();
      controls.removeEventListener('change', redraw);
      controls.disconnect();
    };
  }, [camera, controls, gl, held, invalidate, isScripted, last, mode, size]);

  function steer(seconds: number): void {
    const speed = (size / crossingSeconds) * seconds * (held.has('Shift') ? 4 : 1);
    for (const code of held) {
      const [move, turn] = [MOVES[code], TURNS[code]];
      if (move) {
        const step = new Vector3(...move).multiplyScalar(speed);
        if (move[1] === 0) step.applyQuaternion(ground ? headingOf(camera) : camera.quaternion);
        for (const point of [camera.position, controls.target]) point.add(step);
      } else if (turn) {
        controls.rotateLeft(turn[0] * seconds * (mode === 'fly' ? -1.5 : 1.5));
        controls.rotateUp(turn[1] * seconds * (mode === 'fly' ? -1.5 : 1.5));
      } else continue;
      invalidate();
    }
  }

  /** Puts the camera where the link or a new framing asks, if either does. */
  function place(lens: PerspectiveCamera): void {
    const linked = link.take();
    const isFirst = !last.hasDrawn;
    const isKept = (): boolean =>
      Boolean(framing.keptBetween) &&
      framing.keptBetween === keptCamera.keptBetween &&
      !(ground && isLost(lens, ground));
    if (linked) {
      lens.position.copy(linked.position);
      lens.lookAt(controls.target.copy(linked.target));
      keptCamera.isMoved = true;
      last.linkedMode = linked.mode;
      onMode(linked.mode);
    } else if (pending.framing && !isKept()) {
      const from = framing.from ? new Vector3(...framing.from) : lens.getWorldDirection(new Vector3()).negate();
      controls.target.copy(frameBox(lens, framing.box, from));
      lens.position.lerp(controls.target, 1 - 1 / (framing.closeness ?? 1));
      keptCamera.isMoved = !isFirst;
    } else if (!isFirst) {
      pending.framing = false;
      return;
    }
    if (framing.keptBetween !== undefined) keptCamera.keptBetween = framing.keptBetween;
    pending.framing = false;
    last.hasDrawn = true;
    last.position.copy(lens.position);
  }

  /** Applies what the user has done since the last frame. */
  function follow(seconds: number): void {
    steer(Math.min(seconds, 0.1));
    // The controls report a change here too, but this frame is about to show it.
    last.isFollowing = true;
    controls.update();
    last.isFollowing = false;
    if (camera.position.distanceTo(last.position) < size * 1e-9) return;
    keptCamera.isMoved = true;
    const lift = ground ? liftAboveGround(last.position, camera.position, ground, bounds) : 0;
    camera.position.y += lift;
    // A camera that travels keeps its direction, and one that orbits keeps its target.
    if (mode === 'fly' || held.size > 0) controls.target.y += lift;
    camera.lookAt(controls.target);
  }

  useFrame((_, seconds) => {
    if (!isPerspective(camera)) return;
    if (!usePhoto.getState().making) {
      place(camera);
      // The link's mode takes a render to arrive, and the old mode must not move the target meanwhile.
      if (last.linkedMode === mode) last.linkedMode = undefined;
      const modeNow = last.linkedMode ?? mode;
      const forward = camera.getWorldDirection(new Vector3());
      const lensReach = size / 10_000;
      if (isScripted || modeNow === 'fly') controls.target.copy(camera.position).addScaledVector(forward, lensReach);
      else if (camera.position.distanceTo(controls.target) < lensReach * 2)
        controls.target.copy(camera.position).addScaledVector(forward, size / 10);
      if (!isScripted) follow(seconds);
      last.position.copy(camera.position);
      if (isScripted || modeNow === 'fly') keptCamera.isMoved = true;
      if (keptCamera.isMoved) link.put({ position: camera.position, target: controls.target, mode: modeNow });
    }
    fitDepthRange(camera, bounds);
  }, -1);
  return null;
}
