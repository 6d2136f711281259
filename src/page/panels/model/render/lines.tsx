import { type ReactNode, useEffect, useMemo } from 'react';
import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { usePhoto } from '../photo/photo-store';

interface LinesProps {
  /** Two points for each line. Pass the same array while the lines are unchanged, because a new one is uploaded again. */
  ends: ArrayLike<number>;
  colour: string;
  /** In pixels. Hairlines are much cheaper. */
  width?: number;
  opacity?: number;
  /** Drawn even behind surfaces. */
  isOnTop?: boolean;
  /** Most lines are aids to inspection, which photo mode leaves out. */
  isInPhotos?: boolean;
}

/** Any number of straight lines, in one draw call. */
export function Lines({ ends, colour, width = 1, opacity = 1, isOnTop = false, isInPhotos }: LinesProps): ReactNode {
  const isLeftOut = usePhoto(({ isOpen }) => isOpen && !isInPhotos);
  const object = useMemo(() => {
    const positions = Float32Array.from(ends, (value) => (Number.isFinite(value) ? value : 0));
    const look = { color: new Color(colour), opacity, transparent: true, depthTest: !isOnTop, depthWrite: false };
    const lines =
      width > 1
        ? new LineSegments2(
            new LineSegmentsGeometry().setPositions(positions),
            new LineMaterial({ ...look, linewidth: width }),
          )
        : new LineSegments(
            new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3)),
            new LineBasicMaterial(look),
          );
    return Object.assign(lines, { frustumCulled: false, renderOrder: 2 });
  }, [ends, colour, width, opacity, isOnTop]);
  useEffect(() => () => object.geometry.dispose(), [object]);
  return ends.length > 0 && !isLeftOut && <primitive object={object} />;
}
