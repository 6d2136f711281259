import { type ReactNode, useEffect, useMemo } from 'react';
import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial } from 'three';
import type { Floats } from '../../../../core/assets/model';
import { usePhoto } from '../photo/photo-store';

/** Triangles of three corners each, laid over the surfaces that they lie on as a see-through colour. */
export function Tint({ corners, colour, opacity }: { corners: Floats; colour: string; opacity: number }): ReactNode {
  const object = useMemo(() => {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
    const material = new MeshBasicMaterial({
      color: colour,
      opacity,
      transparent: true,
      side: DoubleSide,
      forceSinglePass: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
    });
    return Object.assign(new Mesh(geometry, material), { renderOrder: 1, frustumCulled: false });
  }, [corners, colour, opacity]);
  useEffect(() => () => object.geometry.dispose(), [object]);
  return !usePhoto(({ isOpen }) => isOpen) && <primitive object={object} />;
}
