import { type ReactNode, useMemo, useReducer, useState } from 'react';
import { assetOf } from '../../../core/assets/asset';
import { stemOf } from '../../../core/assets/names';
import { fileRef, isFile } from '../../../core/library/entry';
import type { Course, CourseData } from '../../../games/mashed/assets/course';
import { knownCar } from '../../../games/mashed/assets/known-names';
import { carsUnder } from '../../../games/mashed/install/installation';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Check, Select, Tool, ToolGroup } from '../common/controls';
import { useShortcuts } from '../common/use-shortcuts';
import { Ticker } from '../model/render/scene-contents';
import { ChaseCamera, GhostCar, TOUR_SECONDS_A_GATE, TourCamera } from './riders';
import { Timeline } from './timeline';

type Ride = 'ghost' | 'tour' | undefined;

export interface RideParts {
  tools: ReactNode;
  timeline: ReactNode;
  /** For the stage. */
  riders: ReactNode;
  movesCamera: boolean;
  isPlaying: boolean;
  stop: () => void;
}

/** The ghost's lap and the tour, which share one timeline. Its Play also runs the track's own animations. */
export function useRide(course: Course, data: CourseData | undefined): RideParts {
  const [ride, setRide] = useState<Ride>();
  const [clock] = useState({ time: 0 });
  const [isPlaying, setIsPlaying] = useState(true);
  const [isChasing, setIsChasing] = useState(true);
  const [choice, setChoice] = useState({ ghost: 0, car: 0 });
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const toggle = (): void => setIsPlaying(!isPlaying);
  useShortcuts({ ' ': toggle });

  const cars = useMemo(() => (ride === 'ghost' ? carsUnder(workspace.tree).filter(isFile) : []), [ride]);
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
  const ghost = ride === 'ghost' ? data?.ghosts.at(choice.ghost) : undefined;

  function start(next: Ride): void {
    clock.time = 0;
    setRide(next === ride ? undefined : next);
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
        isOn={ride === 'tour'}
        isDisabled={(data?.gates.length ?? 0) < 2}
        onClick={() => start('tour')}
      />
      <Tool label="Ghost" isOn={ride === 'ghost'} isDisabled={!data?.ghosts.length} onClick={() => start('ghost')} />
      {!ride && <Tool label="Animate" isOn={isPlaying} onClick={toggle} />}
    </ToolGroup>
  );
  const timeline = ride && data && (
    <Timeline
      clock={clock}
      seconds={ghost?.keys.seconds ?? data.gates.length * TOUR_SECONDS_A_GATE}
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
          options={cars.map(({ parent }, index) => [index, knownCar(parent?.name ?? '') ?? stemOf(parent?.name ?? '')])}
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
  const riders = ride && data && (
    <>
      {isPlaying && <Ticker clock={clock} />}
      {ghost && <GhostCar path={ghost.keys} clock={clock} car={car} course={course} />}
      {ghost && isChasing && <ChaseCamera path={ghost.keys} clock={clock} />}
      {ride === 'tour' && <TourCamera data={data} clock={clock} />}
    </>
  );
  return {
    tools,
    timeline,
    riders,
    movesCamera: ride === 'tour' || (ghost !== undefined && isChasing),
    isPlaying,
    stop: () => setRide(undefined),
  };
}
