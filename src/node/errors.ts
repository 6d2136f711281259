/** What went wrong, without the code, the call and the path that Node puts round a system error. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+), /.exec(message)?.[1] ?? message;
}

/** A file or folder that was passed over, and why. */
export interface Skipped {
  path: string;
  reason: string;
}
