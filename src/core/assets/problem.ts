export type ProblemKind = 'damaged' | 'unsupported' | 'limit' | 'unreadable' | 'missing' | 'internal';

/** Names a fault that code must tell from others of its kind, so that nothing has to match on a message. */
export type ProblemCode =
  | 'misnamed'
  | 'index out of range'
  | 'totals disagree'
  | 'game limit'
  | 'viewer limit'
  | 'not a number'
  | 'unknown function'
  | 'not unpacked'
  | 'not opened'
  | 'converted export'
  | 'wrong checksum';

export interface Problem {
  kind: ProblemKind;
  code?: ProblemCode;
  message: string;
  /** An offset in the file's own bytes, as its Bytes view shows them. */
  offset?: number;
  /** An offset in data that was unpacked from the file, which no view shows. */
  unpackedOffset?: number;
  /** The name of the one clip that it concerns, in a file of several. */
  item?: string;
  /** The line of a text file, counted from 1. */
  line?: number;
}

const HEADINGS: Record<ProblemKind, string> = {
  damaged: 'Damaged',
  unsupported: 'Not supported',
  limit: 'Past a limit',
  unreadable: 'Cannot be read',
  missing: 'Missing',
  internal: 'Fault in the viewer',
};

export const hex = (value: number, digits = 0): string => `0x${value.toString(16).toUpperCase().padStart(digits, '0')}`;

function placeOf({ offset, unpackedOffset, line }: Problem): string {
  if (line) return ` on line ${line}`;
  if (offset !== undefined) return ` at offset ${hex(offset)}`;
  return unpackedOffset === undefined ? '' : ` at offset ${hex(unpackedOffset)} of its unpacked data`;
}

export const describeProblem = (problem: Problem): string =>
  `${HEADINGS[problem.kind]}${placeOf(problem)}: ${problem.message}`;

/** The problems of one item of a file, and those of the file as a whole. */
export const problemsFor = (item: string | undefined, problems: Problem[]): Problem[] =>
  problems.filter((problem) => problem.item === undefined || problem.item === item);

export class ProblemError extends Error {
  constructor(readonly problem: Problem) {
    super(describeProblem(problem));
  }
}

export function toProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return { kind: 'internal', message: error instanceof Error ? error.message : String(error) };
}

export const unreadable = (): ProblemError =>
  new ProblemError({
    kind: 'unreadable',
    message: 'the file was moved, changed or locked after it was opened. Drop its folder again to refresh it.',
  });
