// The type checker runs these tests: it fails where an expected error is missing.
import { expectTypeOf, test } from 'vitest';
import type { Contents } from '../assets/asset';
import { type Level, type LevelRef, lazyLevel, type Pictures } from '../assets/pictures';
import type { Scene } from '../assets/scene';
import { toRgba } from '../formats/codecs/pixels';
import { sendableJobs } from './sendable';

test('a job that could return a lazy level does not compile', () => {
  const lazy = () => lazyLevel({ encoding: 'rgba', width: 1, height: 1 }, () => new Uint8Array(4));
  // @ts-expect-error The level is lazy.
  sendableJobs({ lazy });
  // @ts-expect-error Any level may be lazy.
  sendableJobs({ job: (level: Level) => Promise.resolve({ levels: [level] }) });
  // @ts-expect-error A scene's textures are in a map.
  sendableJobs({ job: (scene: Scene) => scene });
  // @ts-expect-error A file's contents may be pictures.
  sendableJobs({ job: (contents: Contents) => contents });

  const jobs = { unpacked: () => toRgba(lazy()), described: (pictures: Pictures<LevelRef>) => pictures };
  expectTypeOf(sendableJobs(jobs)).toEqualTypeOf(jobs);
});
