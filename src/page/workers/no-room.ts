import { ProblemError } from '../../core/assets/problem';

export const isOutOfRoom = (error: unknown): boolean => error instanceof Error && error.name === 'QuotaExceededError';

export const noRoomFor = (size: number): ProblemError =>
  new ProblemError({
    kind: 'limit',
    code: 'viewer limit',
    message: `the browser has no room to unpack its ${Math.ceil(size / 2 ** 20).toLocaleString('en')} MB. Free some disk space, leave the private window, or unpack the ZIP yourself and open that folder.`,
  });
