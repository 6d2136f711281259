import { useFrame, useThree } from '@react-three/fiber';
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect } from 'react';
import { type Camera, Raycaster, Vector2 } from 'three';
import type { Hideable } from '../../../../core/assets/scene';
import type { DrawnScene, Style } from '../../../drawing/drawn-scene';
import type { Clock } from './guides';

const CLICK_SLOP = 4;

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

/** Moves the clock, and asks for frames, for as long as it is mounted. */
export function Ticker({ clock, speed = 1 }: { clock: Clock; speed?: number }): null {
  useFrame(({ invalidate }, seconds) => {
    clock.time += Math.min(seconds, 0.25) * speed;
    invalidate();
  }, -3);
  return null;
}

export function Background({ colour }: { colour: string }): null {
  const gl = useThree((state) => state.gl);
  // The colour is set on each frame, because a context that was lost and restored forgets it.
  useFrame(() => gl.setClearColor(colour, 1));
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
    let pressed: PointerEvent | undefined;
    canvas.addEventListener('pointerdown', (event) => (pressed = event), control);
    canvas.addEventListener(
      'pointerup',
      (event) => {
        if (pressed && event.button === 0 && Math.hypot(event.x - pressed.x, event.y - pressed.y) < CLICK_SLOP)
          report('click', event);
      },
      control,
    );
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
