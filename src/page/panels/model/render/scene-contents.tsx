import { useFrame, useThree } from '@react-three/fiber';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect } from 'react';
import { type Camera, Raycaster, Vector2 } from 'three';
import type { Hideable } from '../../../../core/assets/scene';
import type { DrawnScene, Style } from '../../../drawing/drawn-scene';
import { useWorkCount } from '../../../state/resting';
import { usePhoto } from '../photo/photo-store';
import { watchGestures } from './gestures';
import type { Clock } from './guides';

interface SceneContentsProps {
  drawn: DrawnScene;
  hidden: ReadonlySet<Hideable>;
  style: Style;
  clock: Clock;
}

export function SceneContents({ drawn, hidden, style, clock }: SceneContentsProps): ReactNode {
  useLayoutEffect(() => drawn.show(hidden, style), [drawn, hidden, style]);
  useEffect(() => () => drawn.dispose(), [drawn]);
  useFrame(({ camera }) => drawn.moveTo(clock.time, camera));
  return <primitive object={drawn.root} />;
}

/** Frames this far apart mean that drawing takes all that the machine has, as it does without a graphics card. */
const SLOW_FRAME_SECONDS = 0.04;

/** Moves the clock, and asks for frames, for as long as it is mounted. */
export function Ticker({ clock, speed = 1 }: { clock: Clock; speed?: number }): null {
  useLayoutEffect(() => {
    clock.isRunning = true;
    return () => {
      clock.isRunning = false;
    };
  }, [clock]);
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => useWorkCount.subscribe((count) => count === 0 && invalidate()), [invalidate]);
  useFrame((_, seconds) => {
    clock.time += Math.min(seconds, 0.25) * speed;
    if (useWorkCount.getState() === 0 || seconds < SLOW_FRAME_SECONDS) invalidate();
  }, -3);
  return null;
}

export function Background({ colour, isClear }: { colour: string; isClear?: boolean }): null {
  const gl = useThree((state) => state.gl);
  // The colour is set on each frame, because a context that was lost and restored forgets it.
  // A video has no alpha, so it keeps the colour.
  useFrame(() =>
    isClear && usePhoto.getState().making !== 'video' ? gl.setClearColor(0, 0) : gl.setClearColor(colour, 1),
  );
  return null;
}

export interface Pointing {
  ray: Raycaster;
  camera: Camera;
  canvas: HTMLElement;
  /** In the canvas's pixels. */
  x: number;
  y: number;
}

/** A click is a press and release without a drag. A hover is reported once a frame at most. */
export function Pointer({
  onClick,
  onHover,
}: {
  onClick: (pointing: Pointing) => void;
  onHover?: (pointing: Pointing | undefined) => void;
}): null {
  const { gl, camera } = useThree((state) => state.get)();
  const report = useEffectEvent(
    (kind: 'click' | 'hover', { offsetX: x, offsetY: y }: Pick<PointerEvent, 'offsetX' | 'offsetY'>) => {
      const ray = new Raycaster();
      ray.setFromCamera(
        new Vector2((x / gl.domElement.clientWidth) * 2 - 1, 1 - (y / gl.domElement.clientHeight) * 2),
        camera,
      );
      (kind === 'click' ? onClick : onHover)?.({ ray, camera, canvas: gl.domElement, x, y });
    },
  );
  const leave = useEffectEvent(() => onHover?.(undefined));
  useEffect(() => {
    const canvas = gl.domElement;
    const control = new AbortController();
    watchGestures(canvas, { onClick: (event) => report('click', event) }, control);
    canvas.addEventListener('pointermove', (event) => event.buttons === 0 && report('hover', event), control);
    canvas.addEventListener(
      'keyup',
      ({ key, target }) => {
        const centre = { offsetX: canvas.clientWidth / 2, offsetY: canvas.clientHeight / 2 };
        if (target === canvas && key !== 'Tab') report('hover', centre);
      },
      control,
    );
    canvas.addEventListener(
      'keydown',
      ({ key }) =>
        key === 'Enter' && report('click', { offsetX: canvas.clientWidth / 2, offsetY: canvas.clientHeight / 2 }),
      control,
    );
    canvas.addEventListener('pointerleave', () => leave(), control);
    return () => control.abort();
  }, [gl]);
  return null;
}
