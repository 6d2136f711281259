import { type ReactNode, useEffect, useMemo } from 'react';
import type { Scene } from '../../assets/scene';
import type { FileEntry } from '../../library/entry';
import { CameraRig, THREE_QUARTERS } from './render/camera-rig';
import { DrawnScene } from './render/drawn-scene';
import { Stage } from './render/stage';

export function ModelPanel({ entry, scene }: { entry: FileEntry; scene: Scene }): ReactNode {
  const drawn = useMemo(() => new DrawnScene(scene), [scene]);
  const framing = useMemo(() => ({ box: drawn.bounds, from: THREE_QUARTERS }), [drawn]);
  useEffect(() => () => drawn.dispose(), [drawn]);
  return (
    <Stage label={entry.name} subject={drawn}>
      <primitive object={drawn.root} />
      <CameraRig framing={framing} bounds={drawn.bounds} mode="orbit" />
    </Stage>
  );
}
