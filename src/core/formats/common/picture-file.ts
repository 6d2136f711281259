import { type FormatDescription, withExtensions } from '../../assets/catalogue';
import { stemOf } from '../../assets/names';
import type { Picture, Pictures } from '../../assets/pictures';

export type Raster = Pick<Picture, 'depth' | 'levels'>;

export const bigEndian = (bytes: Uint8Array): number => bytes.reduce((value, byte) => value * 256 + byte, 0);

export function pictureFile(fileName: string, { depth, levels }: Raster): Pictures {
  return {
    kind: 'pictures',
    isDictionary: false,
    pictures: [{ name: stemOf(fileName), platform: 'Image file', depth, levels }],
  };
}

/** What the formats of ordinary picture files all declare. */
export const pictureFileFormat = (...extensions: string[]): Omit<FormatDescription, 'id' | 'label'> => ({
  kind: 'picture',
  ...withExtensions(...extensions),
  supplies: 'loose texture',
  picturePlatform: 'Image file',
});
