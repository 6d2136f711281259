import { type ReactNode, useEffect, useMemo, useReducer, useState } from 'react';
import { assetOf } from '../../../core/assets/asset';
import { stemOf } from '../../../core/assets/names';
import { fileRef, isFile } from '../../../core/library/entry';
import type { Track, TrackData } from '../../../games/mashed/assets/track';
import { carsUnder } from '../../../games/mashed/install/installation';
import { titleText } from '../../../games/mashed/install/titles';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Check, Select, Tool, ToolGroup } from '../common/controls';
import { useShortcuts } from '../common/use-shortcuts';
import type { Motion, Recordable } from '../model/photo/photo-bar';
import { usePhoto } from '../model/photo/photo-store';
import { Ticker } from '../model/render/scene-contents';
import { ChaseCamera, GhostCar, TOUR_SECONDS_PER_GATE, TourCamera } from './playback-views';
import { Timeline } from './timeline';

type Mode = 'ghost' | 'tour' | undefined;

export interface Playback extends Recordable {
  tools: ReactNode;
  /** The ghost's car and the moving cameras, which belong inside the 3D view. */
  sceneObjects: ReactNode;
  movesCamera: boolean;
  isPlaying: boolean;
  stop: () => void;
}

/** Calls back once the 3D view, which renders later than the page, holds what was rendered beside it. */
function Staged({ onStaged }: { onStaged: () => void }): null {
  useEffect(onStaged, [onStaged]);
  return null;
}

/** Plays a ghost's lap or a tour of the gates, on one timeline. Pausing also stops the track's own animations. */
export function usePlayback(track: Track, data: TrackData | undefined): Playback {
  const [mode, setMode] = useState<Mode>();
  const [clock] = useState({ time: 0 });
  const [isPlaying, setIsPlaying] = useState(true);
  const [isChasing, setIsChasing] = useState(true);
  const [choice, setChoice] = useState({ ghost: 0, car: 0 });
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const toggle = (): void => setIsPlaying(!isPlaying);
  const [waiting, setWaiting] = useState<{ onStaged: () => void }>();
  useShortcuts(usePhoto(({ making }) => making) ? {} : { ' ': toggle });

  const cars = useMemo(() => (mode === 'ghost' ? carsUnder(workspace.tree).filter(isFile) : []), [mode]);
  const carEntry = cars.at(choice.car);
  const { latest: car, error: carError } = useJob(
    async (signal) =>
      carEntry &&
      assetOf(
        (await workspace.run('selection', (api) => api.open(fileRef(carEntry), 'near'), signal)).contents,
        'scene',
      ),
    [carEntry],
  );
  const ghost = mode === 'ghost' ? data?.ghosts.at(choice.ghost) : undefined;

  function start(next: Mode): void {
    clock.time = 0;
    setMode(next === mode ? undefined : next);
    setIsPlaying(true);
  }
  function seek(time: number): void {
    clock.time = time;
    redraw();
  }

  function stage(next: Mode): Promise<void> {
    setMode(next);
    return new Promise((onStaged) => setWaiting({ onStaged }));
  }
  async function during<Result>(motion: Motion, work: () => Promise<Result>): Promise<Result> {
    const { time } = clock;
    if (motion !== mode) clock.time = 0;
    try {
      await stage(motion === 'turntable' ? undefined : motion);
      return await work();
    } finally {
      clock.time = time;
      // The motion must have left the view before it draws again, or it would move the user's camera.
      await stage(mode);
      setWaiting(undefined);
    }
  }
  const motions: Motion[] = [];
  if (data && data.gates.length >= 2) motions.push('tour');
  if (data?.ghosts.length) motions.push('ghost');

  const tools = (
    <ToolGroup>
      <Tool label="Tour" isOn={mode === 'tour'} isDisabled={!motions.includes('tour')} onClick={() => start('tour')} />
      <Tool
        label="Ghost"
        isOn={mode === 'ghost'}
        isDisabled={!motions.includes('ghost')}
        onClick={() => start('ghost')}
      />
      {!mode && <Tool label="Animate" isOn={isPlaying} onClick={toggle} />}
    </ToolGroup>
  );
  const timeline = mode && data && (
    <Timeline
      clock={clock}
      seconds={ghost?.keys.seconds ?? data.gates.length * TOUR_SECONDS_PER_GATE}
      isPlaying={isPlaying}
      onToggle={toggle}
      onSeek={seek}
    >
      {ghost && data.ghosts.length > 1 && (
        <Select
          label="Lap"
          value={choice.ghost}
          options={data.ghosts.map(({ name }, index) => [index, name])}
          onChange={(index) => setChoice({ ...choice, ghost: index })}
        />
      )}
      {carEntry && (
        <Select
          label="Car (names unconfirmed)"
          value={choice.car}
          options={cars.map(({ parent }, index) => [
            index,
            (parent && titleText(parent)) ?? stemOf(parent?.name ?? ''),
          ])}
          onChange={(index) => setChoice({ ...choice, car: index })}
        />
      )}
      {ghost && (
        <Check isOn={isChasing} onChange={setIsChasing}>
          Chase camera
        </Check>
      )}
    </Timeline>
  );
  const isCarLoading = carEntry && !car && !carError;
  const sceneObjects = (
    <>
      {mode && isPlaying && <Ticker clock={clock} />}
      {ghost && <GhostCar path={ghost.keys} clock={clock} car={car} track={track} />}
      {ghost && isChasing && <ChaseCamera path={ghost.keys} clock={clock} />}
      {mode === 'tour' && data && <TourCamera data={data} clock={clock} />}
      {waiting && !isCarLoading && <Staged {...waiting} />}
    </>
  );
  return {
    motions,
    motion: mode,
    clock,
    during,
    tools,
    timeline,
    sceneObjects,
    movesCamera: mode === 'tour' || (ghost !== undefined && isChasing),
    isPlaying,
    stop: () => setMode(undefined),
  };
}
