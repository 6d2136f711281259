import { create } from 'zustand';
import type { FileRef } from '../../core/assets/address';
import { type Clip, secondsOf } from '../../core/assets/sounds';
import { Playback, type Track } from './audio-output';
import { attempt } from './notices';
import { useSettings } from './settings';
import { workspace } from './workspace';

export interface Cue {
  file: FileRef;
  clip: Clip;
}

interface PlayerState {
  cue?: Cue;
  playback?: Playback;
  /** Where the playhead rests while nothing plays. */
  restingAt: number;
}

export const usePlayer = create<PlayerState>(() => ({ restingAt: 0 }));

/** Told when a clip plays to its end. */
export const clipEnds = new EventTarget();

export const trackOf = ({ file, clip }: Cue): Track => ({
  rate: clip.rate,
  frames: clip.frames,
  read: (start, count, signal) => workspace.run('selection', (api) => api.samples(file, clip, start, count), signal),
});

/** Read once a frame by whatever draws the playhead, so that playing causes no renders. */
export function playhead(): number {
  const { playback, restingAt } = usePlayer.getState();
  return playback?.position ?? restingAt;
}

export function rest(cue: Cue | undefined, restingAt = 0): void {
  usePlayer.getState().playback?.stop();
  usePlayer.setState({ cue, playback: undefined, restingAt });
}

export function play(cue: Cue, from = 0): void {
  rest(cue, from);
  const playback = new Playback(trackOf(cue), from < secondsOf(cue.clip) ? from : 0, useSettings.getState().isLooping);
  usePlayer.setState({ playback });
  const isCurrent = (): boolean => usePlayer.getState().playback === playback;
  attempt(`play ${cue.clip.name}`, async () => {
    try {
      await playback.ended;
      if (isCurrent()) clipEnds.dispatchEvent(new Event('end'));
    } finally {
      if (isCurrent()) rest(cue);
    }
  });
}

export function togglePlay(): void {
  const { cue, playback } = usePlayer.getState();
  if (playback) rest(cue, playback.position);
  else if (cue) play(cue, playhead());
}

export function seek(seconds: number): void {
  const { cue, playback } = usePlayer.getState();
  if (!cue) return;
  const within = Math.max(0, Math.min(seconds, secondsOf(cue.clip) - 0.001));
  if (playback) play(cue, within);
  else rest(cue, within);
}

// Seconds of sound are already scheduled, with or without a next pass.
useSettings.subscribe(({ isLooping }, before) => isLooping !== before.isLooping && seek(playhead()));
