export type ProblemKind = 'damaged' | 'unsupported' | 'limit' | 'unreadable' | 'missing' | 'internal';

/** Names a fault that code must tell from others of its kind, so that nothing has to match on a message. */
export type ProblemCode =
  'misnamed' | 'index out of range' | 'totals disagree' | 'game limit' | 'not a number' | 'wrong checksum';

export interface Problem {
  kind: ProblemKind;
  code?: ProblemCode;
  message: string;
  offset?: number;
  /** Of a text file, from 1. */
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

export function describeProblem({ kind, message, offset, line }: Problem): string {
  const place = line ? ` on line ${line}` : offset === undefined ? '' : ` at offset ${hex(offset)}`;
  return `${HEADINGS[kind]}${place}: ${message}`;
}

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
