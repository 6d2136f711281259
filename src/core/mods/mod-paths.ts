// A mod is data from a stranger. These rules say where it may write, and what.
import { extensionOf, safeName, sameName } from '../assets/names';
import type { GameLayout } from '../library/game-layout';

const PROGRAM_NAME =
  /\.(exe|dll|asi|bat|cmd|com|scr|pif|msi|msp|mst|sys|drv|ocx|ax|cpl|lnk|url|scf|reg|inf|hta|chm|ps[dm]?1|vb[es]?|js|jse|ws[cfh]|jar|py[cw]?|sh|so|dylib|app|appx|msix|msc|application|appref-ms|command|desktop|manifest|local|library-ms|flt|m3d|mix)$/i;
/** How a Windows program, a Linux program and a shell script begin. */
const PROGRAM_STARTS = ['MZ', '\x7fELF', '#!/'];
export const PROGRAM_START_SIZE = 4;

export const FILE_AND_FOLDER = 'One name would be that of both a file and a folder.';

export type DataFolders = Pick<GameLayout, 'dataFolders'>;

export const isDataFolder = (name: string, { dataFolders }: DataFolders): boolean =>
  dataFolders.some((folder) => sameName(folder, name));

export const isInDataFolder = (path: string, layout: DataFolders): boolean =>
  path.includes('/') && isDataFolder(path.split('/')[0], layout);

/** Why a mod may not write the file at this path from the game's top, if it may not. */
export function pathFault(path: string, layout: DataFolders): string | undefined {
  if (!isInDataFolder(path, layout)) return `A mod changes only what lies in ${layout.dataFolders.join(' and ')}.`;
  // A short name such as CITY~1.PIZ is a second name that Windows gives to another file.
  if (path.split('/').some((name) => safeName(name) !== name.normalize() || /~\d/.test(name)))
    return 'Its path has a name that is not safe on every system.';
  return programFault(path);
}

export function programFault(name: string, content?: Uint8Array): string | undefined {
  const start = String.fromCharCode(...(content?.subarray(0, PROGRAM_START_SIZE) ?? []));
  const isProgram = PROGRAM_NAME.test(name) || PROGRAM_STARTS.some((magic) => start.startsWith(magic));
  return isProgram ? 'A mod may not hold a program.' : undefined;
}

/** A rename must not bring in, under a harmless name, what would have been refused under its own. */
export function renameFault(entry: string | undefined, to: string): string | undefined {
  if (entry === undefined) return 'Only an entry of an archive can be renamed.';
  const isScriptNow = /\.lua$/i.test(to) && !sameName(extensionOf(entry), extensionOf(to));
  return programFault(to) ?? (isScriptNow ? 'A mod may not rename another kind of file into a script.' : undefined);
}
