import { create } from 'zustand';
import type { FileRef } from '../../core/assets/address';
import { type Clip, secondsOf } from '../../core/assets/sounds';
import { Playback, type SampleSource } from './audio-output';
import { attempt } from './notices';
import { workspace } from './workspace';

/** A clip, and the file that it is read from. */
export interface PlayableClip {
  file: FileRef;
  clip: Clip;
}

interface PlayerState {
  cue?: PlayableClip;
  playback?: Playback;
  /** Where the playhead rests while nothing plays. */
  restingAt: number;
  isLooping: boolean;
}

export const usePlayer = create<PlayerState>(() => ({ restingAt: 0, isLooping: false }));

/** Gets an event when a clip has played to its end. */
export const clipEnds = new EventTarget();

export const samplesOf = ({ file, clip }: PlayableClip): SampleSource => ({
  rate: clip.rate,
  frames: clip.frames,
  read: (start, count, signal) => workspace.run('selection', (api) => api.samples(file, clip, start, count), signal),
});

/** Read once a frame by whatever draws the playhead, so that playing causes no renders. */
export function playhead(): number {
  const { playback, restingAt } = usePlayer.getState();
  return playback?.position ?? restingAt;
}

export function pauseAt(cue: PlayableClip | undefined, restingAt = 0): void {
  usePlayer.getState().playback?.stop();
  usePlayer.setState({ cue, playback: undefined, restingAt });
}

export function play(cue: PlayableClip, from = 0): void {
  pauseAt(cue, from);
  const playback = new Playback(samplesOf(cue), from < secondsOf(cue.clip) ? from : 0, usePlayer.getState().isLooping);
  usePlayer.setState({ playback });
  const isCurrent = (): boolean => usePlayer.getState().playback === playback;
  attempt(`play ${cue.clip.name}`, async () => {
    try {
      await playback.ended;
      if (isCurrent()) clipEnds.dispatchEvent(new Event('end'));
    } finally {
      if (isCurrent()) pauseAt(cue);
    }
  });
}

export function togglePlay(): void {
  const { cue, playback } = usePlayer.getState();
  if (playback) pauseAt(cue, playback.position);
  else if (cue) play(cue, playhead());
}

export function seek(seconds: number): void {
  const { cue, playback } = usePlayer.getState();
  if (!cue) return;
  const within = Math.max(0, Math.min(seconds, secondsOf(cue.clip) - 0.001));
  if (playback) play(cue, within);
  else pauseAt(cue, within);
}

/** A change restarts the sound at the playhead, because the next few seconds are already scheduled. */
export function setLooping(isLooping: boolean): void {
  if (isLooping === usePlayer.getState().isLooping) return;
  usePlayer.setState({ isLooping });
  seek(playhead());
}
