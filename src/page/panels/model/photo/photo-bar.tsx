import { transfer } from 'comlink';
import { Camera, Video, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { FileEntry } from '../../../../core/library/entry';
import { messageOf, notify } from '../../../state/notices';
import { restingDuring } from '../../../state/resting';
import { download, savedName } from '../../../state/saving';
import { workspace } from '../../../state/workspace';
import { Check, Select, Tool } from '../../common/controls';
import { useKeyDown } from '../../common/use-shortcuts';
import type { Clock } from '../render/guides';
import type { SceneView } from '../use-scene-view';
import { holdStage, type Progress, takePicture } from './capture';
import { NumberField, PictureSize } from './fields';
import { usePhoto } from './photo-store';
import { SECONDS_LIMITS, VIDEO_FORMATS, videoSize } from './sizes';
import { timeLeftText } from './time-left';

const MOTIONS = { tour: 'Tour', ghost: 'Ghost lap', turntable: 'Turntable' };
export type Motion = keyof typeof MOTIONS;

/** What a track can play, as photo mode needs it. */
export interface Recordable {
  motions: Motion[];
  /** What is playing, or paused, now. */
  motion?: Motion;
  clock: Clock;
  timeline: ReactNode;
  /** Sets the stage for a motion, runs `work` once all of it is there, and then goes back to what was playing. */
  during: <Result>(motion: Motion, work: () => Promise<Result>) => Promise<Result>;
}

interface PhotoBarProps {
  entry: FileEntry;
  view: SceneView;
  playback?: Recordable;
  /** The camera's tools. */
  children: ReactNode;
  onClose: () => void;
}

export function PhotoBar({ entry, view, playback, children, onClose }: PhotoBarProps): ReactNode {
  const { width, height, isClear, making } = usePhoto();
  const canBeClear = !view.drawn.scene.environment;
  const motions: Motion[] = [...(playback?.motions ?? []), 'turntable'];
  const [chosen, setChosen] = useState<{ motion: Motion; whilePlaying?: Motion }>();
  const motion = chosen && chosen.whilePlaying === playback?.motion ? chosen.motion : (playback?.motion ?? motions[0]);
  const [formatIndex, setFormatIndex] = useState(1);
  const [seconds, setSeconds] = useState(10);
  const [share, setShare] = useState<number>();
  const [timeLeft, setTimeLeft] = useState<string>();
  const [outcome, setOutcome] = useState<{ text: string; isError?: boolean }>();
  const running = useRef<AbortController>(undefined);
  const cancel = (): void => running.current?.abort();
  // Back closes the view, and a page cannot ask first.
  useEffect(
    () => () => {
      const { making: lost } = usePhoto.getState();
      if (lost && !running.current?.signal.aborted)
        notify(`The ${lost} was not saved, because you left the view before it was finished.`, true);
      running.current?.abort();
    },
    [],
  );
  useEffect(() => {
    const control = new AbortController();
    addEventListener('beforeunload', (event) => usePhoto.getState().making && event.preventDefault(), control);
    return () => control.abort();
  }, []);
  useKeyDown(({ key }) => key === 'Escape' && (making ? cancel() : onClose()));

  async function make(
    kind: 'picture' | 'video',
    work: (progress: Progress) => Promise<Parameters<typeof download>>,
  ): Promise<void> {
    running.current = new AbortController();
    const { signal } = running.current;
    usePhoto.setState({ making: kind });
    const start = performance.now();
    const onProgress = (done: number): void => {
      setShare(done);
      setTimeLeft(kind === 'video' ? timeLeftText(done, (performance.now() - start) / 1000) : undefined);
    };
    onProgress(0);
    setOutcome(undefined);
    try {
      const [name, content] = await work({ signal, onProgress });
      signal.throwIfAborted();
      // Some browsers treat a download as leaving the page, which must no longer be questioned.
      usePhoto.setState({ making: undefined });
      download(name, content);
      setOutcome({ text: `Saved ${name}` });
    } catch (error) {
      if (!signal.aborted) setOutcome({ text: `Could not save the ${kind}. ${messageOf(error)}`, isError: true });
    } finally {
      usePhoto.setState({ making: undefined });
    }
  }

  const savePicture = (): Promise<void> =>
    make('picture', async (progress) => {
      const picture = await takePicture({ width, height }, isClear && canBeClear, progress);
      setShare(undefined);
      const png = await restingDuring(
        workspace.run('action', (api) => api.png(transfer(picture, [picture.data.buffer])), progress.signal),
      );
      return [savedName(entry, 'png', `${width}x${height}`), png];
    });

  const saveVideo = (): Promise<void> =>
    make('video', async (progress) => {
      const { record } = await import('./record');
      const { shortSide, rate } = VIDEO_FORMATS[formatIndex];
      const isTurntable = motion === 'turntable';
      const clocks = playback && !isTurntable ? [view.clock, playback.clock] : view.clock.isRunning ? [view.clock] : [];
      const shot = { ...videoSize({ width, height }, shortSide), seconds, rate, clocks, isTurntable };
      const { video, extension } = await holdStage(progress, (stage) =>
        playback ? playback.during(motion, () => record(shot, stage)) : record(shot, stage),
      );
      return [savedName(entry, extension, motion), video];
    });

  return (
    <section className="photo-bar" aria-label="Photo mode">
      <div inert={making !== undefined}>
        {playback?.timeline}
        <div className="toolbar">
          {children}
          <span className="grow" />
          <button type="button" className="quiet" onClick={onClose}>
            <X /> Leave photo mode
          </button>
        </div>
        <div className="toolbar photo-forms">
          <div className="row">
            <PictureSize />
            {canBeClear && (
              <Check isOn={isClear} onChange={(isOn) => usePhoto.setState({ isClear: isOn })}>
                Clear background
              </Check>
            )}
            <button type="button" className="primary" onClick={() => void savePicture()}>
              <Camera /> Save picture
            </button>
          </div>
          <div className="row">
            <Select
              label="Video"
              value={motion}
              options={motions.map((one) => [one, MOTIONS[one]])}
              onChange={(one) => setChosen({ motion: one, whilePlaying: playback?.motion })}
            />
            <Select
              label="Quality"
              value={formatIndex}
              options={VIDEO_FORMATS.map(({ name, rate }, index) => [index, `${name}, ${rate} fps`])}
              onChange={setFormatIndex}
            />
            <NumberField label="Seconds" value={seconds} {...SECONDS_LIMITS} onChange={setSeconds} />
            <button type="button" onClick={() => void saveVideo()}>
              <Video /> Record video
            </button>
          </div>
        </div>
      </div>
      {making && (
        <div className="photo-note row">
          <span>{making === 'video' ? 'Recording, frame by frame…' : 'Making the picture…'}</span>
          <progress aria-label="Progress" value={share} />
          {timeLeft && <span className="muted">{timeLeft}</span>}
          <button type="button" ref={focusOnMount} onClick={cancel}>
            Cancel
          </button>
        </div>
      )}
      {outcome && (
        <div className="photo-note row" role={outcome.isError ? 'alert' : 'status'}>
          <span>{outcome.text}</span>
          <Tool label="Dismiss" Icon={X} onClick={() => setOutcome(undefined)} />
        </div>
      )}
    </section>
  );
}

/** Cancel takes the focus while it is there, and then gives it to the view. */
function focusOnMount(button: HTMLButtonElement): () => void {
  const canvas = button.closest('.photo')?.querySelector('canvas');
  button.focus();
  return () => canvas?.focus();
}
