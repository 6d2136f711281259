import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  canEncodeAudio,
  canEncodeVideo,
  Output,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import type { Bytes } from '../assets/address';
import { displaySize, durationOf, type Movie, timeOfFrame } from '../assets/movie';
import { type Problem, ProblemError } from '../assets/problem';
import type { Clip } from '../assets/sounds';
import type { Source } from '../formats/binary/source';
import { decodeClip } from '../formats/decode-clip';
import { frameDecoder, frameImage, frameProblem } from '../formats/decode-movie';

const OPUS_RATE = 48_000;
const BITS_PER_PIXEL = 1;

const cannotEncode = (what: string): ProblemError =>
  new ProblemError({
    kind: 'unsupported',
    message: `this browser cannot encode ${what}. Save the frames and the sound instead.`,
  });

/** One second of the movie's sound, at the rate that Opus takes. */
async function secondOfSound(source: Source, clip: Clip, second: number, lead: number): Promise<AudioSample> {
  const { rate, channels } = clip;
  const start = Math.round((second + lead) * rate);
  const samples = await decodeClip(source, clip, Math.max(0, start), rate + 1);
  const data = new Float32Array(OPUS_RATE * channels).map((_, at) => {
    const place = (Math.floor(at / channels) * rate) / OPUS_RATE + Math.min(0, start);
    const before = Math.floor(place) * channels + (at % channels);
    return ((samples[before] ?? 0) * (1 - (place % 1)) + (samples[before + channels] ?? 0) * (place % 1)) / 32_768;
  });
  const length = Math.min(OPUS_RATE, Math.ceil(((clip.frames - start) / rate) * OPUS_RATE));
  return new AudioSample({
    data: data.subarray(0, length * channels),
    format: 'f32',
    numberOfChannels: channels,
    sampleRate: OPUS_RATE,
    timestamp: second,
  });
}

/** Encodes a movie as VP9 and Opus, with the browser's own encoders. Damaged frames are added to `problems`. */
export async function encodeWebm(
  source: Source,
  movie: Movie,
  problems: Problem[],
  onFrame?: (frame: number) => void,
): Promise<Bytes> {
  const { width, height } = displaySize(movie);
  const { frames, framesPerSecond, sound, soundLead } = movie;
  if (!(await canEncodeVideo('vp9', { width, height }))) throw cannotEncode('VP9 video');
  // Safari before 26 encodes video, but no sound.
  if (sound && !(await canEncodeAudio('opus', { numberOfChannels: sound.channels, sampleRate: OPUS_RATE })))
    throw cannotEncode('Opus sound');
  const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
  const video = new VideoSampleSource({
    codec: 'vp9',
    bitrate: Math.round(width * height * framesPerSecond * BITS_PER_PIXEL),
  });
  const audio = new AudioSampleSource({ codec: 'opus', bitrate: 160_000 });
  output.addVideoTrack(video);
  if (sound) output.addAudioTrack(audio);
  await output.start();

  let second = 0;
  const addSoundUpTo = async (time: number): Promise<void> => {
    for (; sound && second <= time && (second + soundLead) * sound.rate < sound.frames - 1; second++) {
      const sample = await secondOfSound(source, sound, second, soundLead);
      await audio.add(sample).finally(() => sample.close());
    }
  };
  const decoder = frameDecoder(source, movie);
  for (let frame = 0; frame < frames; frame++) {
    const [planes, timestamp] = [await decoder.frame(frame), timeOfFrame(movie, frame)];
    const problem = frameProblem(frame, planes, movie.name);
    if (problem) problems.push(problem);
    await addSoundUpTo(timestamp);
    const sample = new VideoSample(frameImage(planes, movie).data, {
      format: 'RGBA',
      codedWidth: width,
      codedHeight: height,
      timestamp,
      duration: 1 / framesPerSecond,
    });
    await video.add(sample).finally(() => sample.close());
    onFrame?.(frame);
  }
  await addSoundUpTo(durationOf(movie) + 60);
  await output.finalize();
  return new Uint8Array(output.target.buffer ?? new ArrayBuffer(0));
}
