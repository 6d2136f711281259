// A CUE sheet and its BINs are several files and one disc.
import { sameName } from '../assets/names';
import type { Entry } from './entry';

/** The files of each disc among `siblings`: first the image that shows the disc, then its other images and its sheet. */
export function discsAmong(siblings: Entry[]): Entry[][] {
  return siblings.flatMap((entry) => {
    const disc = entry.archive?.disc;
    if (!disc || entry.archive?.isAlias) return [];
    const others = [...disc.images.slice(1), disc.sheet];
    return [[entry, ...siblings.filter(({ name }) => others.some((other) => sameName(other, name)))]];
  });
}

/** All the files of the disc that `entry` belongs to, or else `entry` alone. */
export const filesOfDisc = (entry: Entry): Entry[] =>
  discsAmong(entry.parent?.children ?? []).find((files) => files.includes(entry)) ?? [entry];

const installerName = ({ name }: Entry): string | undefined =>
  /^(.*\D)\d+\.(?:hdr|cab)$/i.exec(name)?.[1].toLowerCase();

/** Whether the names of two files make them parts of one installer, as data2.cab and DATA1.HDR are. */
export function isOfInstaller(file: Entry, header: Entry): boolean {
  const name = installerName(header);
  return name !== undefined && name === installerName(file);
}
