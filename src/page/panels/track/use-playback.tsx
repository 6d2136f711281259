import { type ReactNode, useMemo, useReducer, useState } from 'react';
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
import { Ticker } from '../model/render/scene-contents';
import { ChaseCamera, GhostCar, TOUR_SECONDS_PER_GATE, TourCamera } from './playback-views';
import { Timeline } from './timeline';

type Mode = 'ghost' | 'tour' | undefined;

export interface Playback {
  tools: ReactNode;
  timeline: ReactNode;
  /** The ghost's car and the moving cameras, which belong inside the 3D view. */
  sceneObjects: ReactNode;
  movesCamera: boolean;
  isPlaying: boolean;
  stop: () => void;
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
  useShortcuts({ ' ': toggle });

  const cars = useMemo(() => (mode === 'ghost' ? carsUnder(workspace.tree).filter(isFile) : []), [mode]);
  const carEntry = cars.at(choice.car);
  const { latest: car } = useJob(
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

  const tools = (
    <ToolGroup>
      <Tool
        label="Tour"
        isOn={mode === 'tour'}
        isDisabled={(data?.gates.length ?? 0) < 2}
        onClick={() => start('tour')}
      />
      <Tool label="Ghost" isOn={mode === 'ghost'} isDisabled={!data?.ghosts.length} onClick={() => start('ghost')} />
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
  const sceneObjects = mode && data && (
    <>
      {isPlaying && <Ticker clock={clock} />}
      {ghost && <GhostCar path={ghost.keys} clock={clock} car={car} track={track} />}
      {ghost && isChasing && <ChaseCamera path={ghost.keys} clock={clock} />}
      {mode === 'tour' && <TourCamera data={data} clock={clock} />}
    </>
  );
  return {
    tools,
    timeline,
    sceneObjects,
    movesCamera: mode === 'tour' || (ghost !== undefined && isChasing),
    isPlaying,
    stop: () => setMode(undefined),
  };
}
