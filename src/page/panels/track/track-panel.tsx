import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { Box3, Vector3 } from 'three';
import { assetOf } from '../../../core/assets/asset';
import { add } from '../../../core/assets/geometry';
import type { Scene } from '../../../core/assets/scene';
import { isPresent } from '../../../core/assets/scene';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { SHAPE_COLOUR } from '../../../games/mashed/assets/props';
import { nearestGate, placeText, type Track } from '../../../games/mashed/assets/track';
import { hiddenByDefault } from '../../drawing/drawn-scene';
import { restingDuring } from '../../state/resting';
import { hrefOf } from '../../state/route';
import { runExtra, useLibraryJob } from '../../state/use-job';
import { useKept } from '../../state/visit';
import { Check, Section, Tool } from '../common/controls';
import { Fold } from '../common/fold';
import { InnerFile } from '../common/inner-file';
import { LinksSection } from '../common/links-section';
import { MissingNames } from '../model/missing-names';
import { PickedFacts } from '../model/picked-facts';
import { GUIDE_COLOUR } from '../model/render/guides';
import { Lines } from '../model/render/lines';
import { type Pointing, Ticker } from '../model/render/scene-contents';
import { useSceneView } from '../model/use-scene-view';
import { ViewOptions } from '../model/view-options';
import { CAMERA_HINTS, Viewport } from '../model/viewport';
import { CallGroups } from './call-groups';
import { Fog } from './fog';
import { ItemFacts } from './item-facts';
import { layerKey } from './layer-groups';
import { LayerList, useShownLayers } from './layer-list';
import { type LayerPick, layerItemAt, type PinBox } from './layer-picking';
import { LayerShapes, Pins, withoutLinesOf } from './layer-shapes';
import { SequenceList } from './sequence-list';
import { useLayerPick } from './use-layer-pick';
import { usePlayback } from './use-playback';
import { usePropTools } from './use-prop-tools';
import { useSteadyScene } from './use-steady';
import './track.css';

const NOWHERE = 'x –, y –, z – · gate –';

export function TrackPanel({
  entry,
  scene: latest,
  track,
}: {
  entry: FileEntry;
  scene: Scene;
  track: Track;
}): ReactNode {
  const scene = useSteadyScene(latest, track.props);
  const [choice, setChoice] = useKept<number[]>('race steps', []);
  const { path } = fileRef(entry);
  // The chosen steps survive when the same track is rebuilt, as after an edit, as long as they still exist.
  const chosen = useMemo(
    () =>
      track.sequences.map(({ steps }, sequence) => {
        const step = choice.at(sequence) ?? 0;
        return step < steps.length ? step : 0;
      }),
    [track, choice],
  );
  const view = useSceneView(
    scene,
    useMemo(() => hiddenByDefault(scene, chosen), [scene, chosen]),
    scene.environment?.lighting,
  );
  const propTools = usePropTools(entry, track.props, view);
  const { drawn, picked, framing } = view;
  const { latest: data, error } = useLibraryJob(
    (signal) => restingDuring(runExtra((api) => api.trackData(fileRef(entry)), signal)),
    [entry],
  );
  const playback = usePlayback(track, data);
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- playback stops only when the user reframes the view
  useEffect(() => void (playback.movesCamera && playback.stop()), [framing]);
  const shownKeys = useShownLayers();
  const presentLayers = useMemo(
    () =>
      data?.layers.map((layer) => ({
        ...layer,
        items: layer.items.filter(({ presence }) => isPresent(presence, chosen)),
      })),
    [data, chosen],
  );
  const layers = presentLayers?.filter((layer) => shownKeys.has(layerKey(layer))) ?? [];
  const items = layers.flatMap((layer) => layer.items);
  const [layerPick, setClicked] = useLayerPick(items);
  const [isFogOn, setIsFogOn] = useState(true);
  const [pinBoxes] = useState<PinBox[]>([]);
  const pinCanvas = useRef<HTMLCanvasElement>(null);
  const readout = useRef<HTMLOutputElement>(null);
  const start = data?.gates.at(0);

  /** A prop wins over the lines of its own physics shape, which would otherwise leave little of it to click. */
  function layerItemUnder(pointing: Pointing): LayerPick | undefined {
    const hasShapes = items.some(({ colour }) => colour === SHAPE_COLOUR);
    const isOnProp = hasShapes && drawn.pick(pointing.ray)?.instance !== undefined;
    return layerItemAt(pointing, isOnProp ? items.filter(({ colour }) => colour !== SHAPE_COLOUR) : items, pinBoxes);
  }

  function onHover(pointing: Pointing | undefined): void {
    const point = pointing && drawn.pick(pointing.ray)?.point;
    const item = pointing && layerItemUnder(pointing)?.item;
    const place =
      point && `${placeText(point)} · gate ${nearestGate(data?.gates ?? [], point[0], point[2])?.number ?? '–'}`;
    if (readout.current) readout.current.textContent = [place ?? NOWHERE, item?.title].filter(Boolean).join(' · ');
    pinCanvas.current?.parentElement?.style.setProperty('cursor', item ? 'pointer' : '');
  }

  function onClick(pointing: Pointing): boolean {
    if (propTools.isOnHandle()) return true;
    const pick = layerItemUnder(pointing);
    setClicked(pick);
    if (pick) propTools.view.setPicked(undefined);
    return pick !== undefined;
  }

  function goToStart(): void {
    if (!start) return;
    view.frame(
      add([0, 0.35, 0], start.forward, -1),
      new Box3().setFromCenterAndSize(new Vector3(...start.centre), new Vector3(3, 1.5, 3)),
    );
    view.setCameraMode('fly');
  }

  const viewWithItems: typeof view = {
    ...propTools.view,
    frame(from, box) {
      const points = layerPick?.item.lines ?? layerPick?.item.triangles;
      propTools.view.frame(from, box ?? (points && new Box3().setFromArray(points).expandByScalar(2)));
    },
    setPicked(next) {
      setClicked(undefined);
      propTools.view.setPicked(next);
    },
  };
  const isAnimated = scene.uvAnimations.size > 0 || scene.placements.some(({ follows }) => follows);
  const tools = (
    <>
      <Tool label="Start line" isDisabled={!start} onClick={goToStart} />
      {playback.tools}
    </>
  );
  return (
    <div className="panel">
      <div className="column">
        <Viewport
          entry={entry}
          view={viewWithItems}
          tools={tools}
          hasGrid={false}
          isScripted={playback.movesCamera}
          playback={playback}
          onClick={onClick}
          onHover={onHover}
          overlay={<canvas className="pins" ref={pinCanvas} />}
        >
          {playback.isPlaying && isAnimated && <Ticker clock={view.clock} />}
          {playback.sceneObjects}
          {propTools.sceneObjects}
          {track.fog && (
            <Fog
              drawn={drawn}
              fog={track.fog}
              isOn={isFogOn}
              landmarks={
                start && data
                  ? data.gates.map(({ centre }) => centre)
                  : [view.bounds.getCenter(new Vector3()).toArray()]
              }
            />
          )}
          {layers.map((layer) => (
            <LayerShapes key={layer.name} layer={withoutLinesOf(layerPick?.item, layer)} />
          ))}
          {layerPick?.item.lines && <Lines ends={layerPick.item.lines} colour={GUIDE_COLOUR} width={4} isOnTop />}
          <Pins items={items} canvas={pinCanvas} boxes={pinBoxes} />
        </Viewport>
        {playback.timeline}
        <div className="status-bar">
          <output className="grow" aria-label="Under the pointer" aria-live="off" ref={readout}>
            {NOWHERE}
          </output>
          <span>{CAMERA_HINTS[view.cameraMode]}</span>
        </div>
      </div>
      <aside className="inspector" aria-label="Track details">
        {layerPick && <ItemFacts pick={layerPick} />}
        {propTools.section}
        {picked && <PickedFacts scene={scene} picked={picked} />}
        <SequenceList sequences={track.sequences} chosen={chosen} onChange={setChoice} />
        {data ? (
          <LayerList layers={data.layers} />
        ) : (
          <Section title="Layers">
            <p className="muted">{error ?? 'Reading…'}</p>
          </Section>
        )}
        <MissingNames scene={scene} />
        <ViewOptions isTrack>
          {track.fog && (
            <Check isOn={isFogOn} onChange={setIsFogOn}>
              Fog near the road
            </Check>
          )}
        </ViewOptions>
        <Fold title="Files and script">
          <a href={hrefOf({ path, view: 'text' })}>{entry.name}</a>
          <LinksSection title="Related files" job={(api) => api.filesOfTrack(fileRef(entry))} dependencies={[entry]} />
          <CallGroups title="Drawn, but unconfirmed" groups={track.unconfirmed} script={path} />
          <CallGroups title="Not drawn" groups={track.notDrawn} script={path} />
        </Fold>
      </aside>
    </div>
  );
}

/** The track view of an archive or folder, which first has to read the course script inside it. */
export function ContainerTrackPanel({ script }: { script: FileEntry }): ReactNode {
  return (
    <InnerFile file={script}>
      {(contents) => {
        const [scene, track] = [assetOf(contents, 'scene'), assetOf(contents, 'track')];
        return scene && track && <TrackPanel entry={script} scene={scene} track={track} />;
      }}
    </InnerFile>
  );
}
