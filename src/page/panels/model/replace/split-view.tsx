import { useFrame, useThree } from '@react-three/fiber';
import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { type Box3, Group, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { fitDepthRange, frameBox, THREE_QUARTERS } from '../../../drawing/framing';
import type { Framing } from '../render/camera-rig';

interface SplitViewProps {
  framing: Framing;
  /** The bounds of everything on both sides. */
  bounds: Box3;
  left: ReactNode;
  right: ReactNode;
}

/**
 * Draws each half of the canvas through the same camera, so that sizes and places compare truly. The camera is its
 * own, and the panel behind a dialog keeps its view.
 */
export function SplitView({ framing, bounds, left, right }: SplitViewProps): ReactNode {
  const { gl, invalidate } = useThree((state) => state.get)();
  const controls = useMemo(() => {
    const camera = new PerspectiveCamera(40);
    camera.position.set(...THREE_QUARTERS);
    return new OrbitControls(camera);
  }, []);
  const sides = useMemo(() => [new Group(), new Group()], []);
  const framed = useRef<Framing>(undefined);

  useLayoutEffect(() => {
    const redraw = (): void => invalidate();
    controls.connect(gl.domElement);
    controls.listenToKeyEvents(gl.domElement);
    controls.addEventListener('change', redraw);
    return () => {
      controls.removeEventListener('change', redraw);
      controls.disconnect();
    };
  }, [controls, gl, invalidate]);

  // A priority above 0 takes the drawing over from react-three-fiber.
  useFrame(({ scene, size: { width, height } }) => {
    const camera = Object.assign(controls.object, { aspect: width / 2 / height });
    if (framed.current !== framing) {
      const from = framing.from ? new Vector3(...framing.from) : camera.getWorldDirection(new Vector3()).negate();
      controls.target.copy(frameBox(camera, framing.box, from));
      framed.current = framing;
    }
    controls.update();
    fitDepthRange(camera, bounds);
    gl.setScissorTest(true);
    for (const [half, shown] of sides.entries()) {
      for (const side of sides) side.visible = side === shown;
      gl.setViewport((half * width) / 2, 0, width / 2, height);
      gl.setScissor((half * width) / 2, 0, width / 2, height);
      gl.render(scene, camera);
    }
    gl.setScissorTest(false);
    gl.setViewport(0, 0, width, height);
  }, 1);

  return (
    <>
      <primitive object={sides[0]}>{left}</primitive>
      <primitive object={sides[1]}>{right}</primitive>
    </>
  );
}
