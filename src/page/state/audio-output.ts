import type { Floats } from '../../core/assets/model';
import { useSettings } from './settings';

let output: GainNode | undefined;

/** The page's one audio output. Call it straight from a click or a key, which is when browsers let sound start. */
export function wakeAudio(): GainNode {
  if (!output) {
    const context = new AudioContext();
    const volume = new GainNode(context, { gain: useSettings.getState().volume });
    volume.connect(context.destination);
    useSettings.subscribe((settings) => volume.gain.setTargetAtTime(settings.volume, context.currentTime, 0.01));
    output = volume;
  }
  if (output.context instanceof AudioContext && output.context.state !== 'running') void output.context.resume();
  return output;
}

export interface SampleSource {
  rate: number;
  frames: number;
  /** Gives one array for each channel. */
  read(start: number, count: number, signal: AbortSignal): Promise<Floats[]>;
}

const FIRST_SECONDS = 2;
const LATER_SECONDS = 10;
/** How far ahead sound is scheduled. It must outlast a hidden tab's timers, which run at most once a second. */
const LEAD_SECONDS = 3;
const START_DELAY = 0.01;
/** The sample rates that every browser accepts. Sound outside this range is played by changing the playback speed. */
const [LEAST_RATE, MOST_RATE] = [8000, 96_000];

const pause = (seconds: number): Promise<void> => new Promise((done) => setTimeout(done, seconds * 1000));

/** Plays a sound once from a given second, decoded a few seconds ahead of what is heard. */
export class Playback {
  /** Settles when the sound has ended or has been stopped. */
  readonly ended: Promise<void>;
  private readonly output = wakeAudio();
  private readonly control = new AbortController();
  private startedAt?: number;

  constructor(
    private readonly sound: SampleSource,
    private readonly from: number,
    private readonly isLooping = false,
  ) {
    this.ended = this.feed();
  }

  get hasStarted(): boolean {
    return this.startedAt !== undefined;
  }

  /** In seconds, by the audio clock. */
  get position(): number {
    const duration = this.sound.frames / this.sound.rate;
    const played =
      this.from + Math.max(0, this.output.context.currentTime - (this.startedAt ?? Number.POSITIVE_INFINITY));
    return this.isLooping ? played % duration : Math.min(played, duration);
  }

  stop(): void {
    this.control.abort();
  }

  private async feed(): Promise<void> {
    const { output, sound } = this;
    const { context } = output;
    const { signal } = this.control;
    let frame = Math.floor(this.from * sound.rate);
    let due = 0;
    let lastEnded: Promise<unknown> = Promise.resolve();
    for (let seconds = FIRST_SECONDS; frame < sound.frames && !signal.aborted; seconds = LATER_SECONDS) {
      const channels = await sound.read(frame, seconds * sound.rate, signal);
      if (channels[0].length === 0) break;
      const buffer = new AudioBuffer({
        length: channels[0].length,
        numberOfChannels: channels.length,
        sampleRate: Math.max(LEAST_RATE, Math.min(MOST_RATE, sound.rate)),
      });
      for (const [index, samples] of channels.entries()) buffer.copyToChannel(samples, index);
      // Pieces are whole seconds long and start on a whole output frame, so that they join without a click.
      if (due <= context.currentTime)
        due = Math.ceil((context.currentTime + START_DELAY) * context.sampleRate) / context.sampleRate;
      this.startedAt ??= due;
      lastEnded = this.schedule(buffer, due);
      due += buffer.length / sound.rate;
      frame += buffer.length;
      while (due - context.currentTime > LEAD_SECONDS && !signal.aborted) await pause(0.25);
      if (frame >= sound.frames && this.isLooping) frame = 0;
    }
    await lastEnded;
  }

  private schedule(buffer: AudioBuffer, time: number): Promise<void> {
    const node = new AudioBufferSourceNode(this.output.context, {
      buffer,
      playbackRate: this.sound.rate / buffer.sampleRate,
    });
    const stop = (): void => node.stop();
    node.connect(this.output);
    node.start(time);
    this.control.signal.addEventListener('abort', stop);
    return new Promise((done) =>
      node.addEventListener('ended', () => {
        this.control.signal.removeEventListener('abort', stop);
        node.disconnect();
        done();
      }),
    );
  }
}
