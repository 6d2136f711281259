import { stemOf } from '../../assets/names';
import type { Level, Pictures } from '../../assets/pictures';
import { ProblemError } from '../../assets/problem';

export function pictureFile(fileName: string, depth: string, levels: Level[]): Pictures {
  return {
    kind: 'pictures',
    isDictionary: false,
    pictures: [{ name: stemOf(fileName), platform: 'Image file', depth, levels }],
  };
}

/** Runs another library's decoder, whose errors say that the file is damaged. */
export function decodeWith<Result>(decode: () => Result): Result {
  try {
    return decode();
  } catch (error) {
    if (error instanceof ProblemError || !(error instanceof Error)) throw error;
    throw new ProblemError({ kind: 'damaged', message: `the picture cannot be decoded (${error.message}).` });
  }
}
