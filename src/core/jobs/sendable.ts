import type { Sendable } from '../assets/pictures';

type SendableJobs<Jobs> = {
  [Name in keyof Jobs]: Jobs[Name] extends (...values: infer Values) => infer Result
    ? (...values: Values) => Sendable<Awaited<Result>> | Promise<Sendable<Awaited<Result>>>
    : never;
};

/**
 * Gives `jobs` back, but does not compile if one of them could return a lazy level. Copying a result to another thread
 * reads every property, which would unpack all its pixels. Return a `LevelRef` instead, or call `toRgba`.
 */
export const sendableJobs = <Jobs>(jobs: Jobs & NoInfer<SendableJobs<Jobs>>): Jobs => jobs;
