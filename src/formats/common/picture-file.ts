import { stemOf } from '../../assets/names';
import type { Picture, Pictures } from '../../assets/pictures';
import { ProblemError } from '../../assets/problem';

export type Raster = Pick<Picture, 'depth' | 'levels'>;

export function pictureFile(fileName: string, { depth, levels }: Raster): Pictures {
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
