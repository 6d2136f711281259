import { Pause, Play } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { lightingOf } from '../../../core/assets/lighting';
import { boxEdges } from '../../../core/assets/line-shapes';
import { type Hideable, nodesOf, type Scene, withoutHiddenSectors } from '../../../core/assets/scene';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import type { CarFiles } from '../../../games/mashed/assets/car';
import { hiddenByDefault } from '../../drawing/drawn-scene';
import { Check, Tool, ToolGroup } from '../common/controls';
import { countText } from '../common/format';
import { LinksSection } from '../common/links-section';
import { ShownThing } from '../common/star';
import { useShortcuts } from '../common/use-shortcuts';
import { CarOptions, hiddenCarParts, useCarLook, useDirt } from './car-options';
import { ColourButton } from './colour-button';
import { MissingNames } from './missing-names';
import { Outline } from './outline';
import { PickedFacts } from './picked-facts';
import { GuideView, Markers } from './render/guides';
import { Lines } from './render/lines';
import { Ticker } from './render/scene-contents';
import { ReplaceModelButton } from './replace/replacement';
import { TextureStrip } from './texture-strip';
import { useTicks } from './ticks';
import { useArrangement } from './use-arrangement';
import { useModelFraming } from './use-model-framing';
import { useSceneView } from './use-scene-view';
import { ViewOptions } from './view-options';
import { CAMERA_HINTS, Viewport } from './viewport';

const isAnimated = (scene: Scene): boolean =>
  scene.uvAnimations.size > 0 ||
  scene.guides.some(({ kind }) => kind === 'path') ||
  nodesOf(scene).some(({ mesh }) => mesh?.morphTargets.length);

function summaryOf(scene: Scene, hidden: ReadonlySet<Hideable>): string {
  const [guide] = scene.guides;
  if (guide?.kind === 'path') return `${countText(scene.guides.length, 'node')} · ${guide.keys.seconds.toFixed(2)} s`;
  if (guide)
    return guide.kind === 'curve'
      ? countText(guide.points.length / 3, 'point')
      : countText(guide.matrices.length, 'matrix', 'matrices');
  const meshes = nodesOf(scene).flatMap((node) =>
    node.mesh && !hidden.has(node) ? withoutHiddenSectors(node.mesh, hidden) : [],
  );
  if (nodesOf(scene).every(({ mesh }) => !mesh)) return 'This file has no geometry';
  return `${countText(
    meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0),
    'triangle',
  )} · ${countText(
    meshes.reduce((sum, { parts }) => sum + parts.filter(({ count }) => count > 0).length, 0),
    'material',
  )}`;
}

export function ModelPanel({
  entry,
  scene: stored,
  car,
}: {
  entry: FileEntry;
  scene: Scene;
  car?: CarFiles;
}): ReactNode {
  const arrangement = useArrangement(entry, stored, car !== undefined);
  const clean = arrangement.scene;
  const scene = useDirt(clean, car);
  const { detail, damage } = useCarLook();
  const [hidden, setHidden] = useTicks(
    car ? `${car.paints.find(Boolean)?.path ?? entry.path} ${detail} ${damage}` : `${entry.path} ${arrangement.layout}`,
    clean,
    useMemo(() => (car ? hiddenCarParts(clean, detail, damage) : hiddenByDefault(clean)), [clean, car, detail, damage]),
  );
  const sceneView = useSceneView(
    scene,
    hidden,
    useMemo(() => lightingOf({ nodes: nodesOf(clean) }), [clean]),
    car !== undefined,
  );
  const view = { ...sceneView, setHidden, frame: useModelFraming(sceneView, arrangement.key) };
  const { size, clock, picked } = view;
  // Morphs that the game would not loop start paused.
  const [isPlaying, setIsPlaying] = useState(
    () => !car && nodesOf(clean).every(({ mesh }) => !mesh?.morphTargets.length || mesh.morphSteps.length > 0),
  );
  const [showsSectors, setShowsSectors] = useState(false);
  const [showsCollision, setShowsCollision] = useState(false);
  useShortcuts({ ' ': () => setIsPlaying(!isPlaying) });

  const summary = useMemo(() => summaryOf(scene, hidden), [scene, hidden]);
  const sectors = useMemo(() => nodesOf(clean).flatMap(({ mesh }) => mesh?.sectors ?? []), [clean]);
  const [sectorEdges, collisionEdges] = useMemo(() => {
    const shown = sectors.filter((sector) => !hidden.has(sector));
    return [
      showsSectors ? shown.flatMap(({ box }) => boxEdges(box)) : [],
      showsCollision ? shown.flatMap(({ collisionBoxes }) => collisionBoxes.flatMap(boxEdges)) : [],
    ];
  }, [sectors, hidden, showsSectors, showsCollision]);
  const playButton = (
    <ToolGroup>
      <Tool
        label={isPlaying ? 'Pause' : 'Play'}
        Icon={isPlaying ? Pause : Play}
        onClick={() => setIsPlaying(!isPlaying)}
      />
    </ToolGroup>
  );

  return (
    <div className="panel">
      <ShownThing kind="model" path={entry.path} />
      <ReplaceModelButton entry={entry} />
      <div className="column">
        <Viewport entry={entry} view={view} tools={isAnimated(scene) && playButton}>
          {isPlaying && isAnimated(scene) && <Ticker clock={clock} />}
          <Markers scene={scene} hidden={hidden} size={size / 25} />
          {scene.guides.map((guide) => (
            <GuideView key={guide.name} guide={guide} size={size / 40} clock={clock} />
          ))}
          <Lines ends={sectorEdges} colour="#f2762e" />
          <Lines ends={collisionEdges} colour="#2bb3d6" opacity={0.6} />
        </Viewport>
        <TextureStrip entry={entry} scene={scene} hidden={hidden} />
        <div className="status-bar">
          <span>{summary}</span>
          <span>{CAMERA_HINTS[view.cameraMode]}</span>
        </div>
      </div>
      <aside className="inspector" aria-label="Model details">
        {picked?.point && (
          <PickedFacts scene={scene} picked={picked}>
            <ColourButton entry={entry} car={car} picked={picked} />
          </PickedFacts>
        )}
        {car && <CarOptions scene={scene} car={car} path={entry.path} />}
        {arrangement.section}
        <MissingNames scene={scene} />
        <ViewOptions>
          {sectors.length > 0 && (
            <Check isOn={showsSectors} onChange={setShowsSectors}>
              Sector boxes
            </Check>
          )}
          {sectors.some(({ collisionBoxes }) => collisionBoxes.length > 0) && (
            <Check isOn={showsCollision} onChange={setShowsCollision}>
              Collision tree
            </Check>
          )}
        </ViewOptions>
        <LinksSection title="Placed by" job={(api) => api.tracksPlacing(fileRef(entry))} dependencies={[entry]} />
        <Outline view={view} only={arrangement.only} />
        {/* This goes below the outline. Above it, the first click of a double click would push the row away. */}
        {picked && !picked.point && <PickedFacts scene={scene} picked={picked} />}
      </aside>
    </div>
  );
}
