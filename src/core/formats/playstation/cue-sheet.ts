// The text of a CUE sheet, as the place of each CD track in its file.
import { ProblemError } from '../../assets/problem';
import { RAW_SECTOR, SUBCHANNEL_SECTOR } from './sectors';

export interface CdTrack {
  number: number;
  isData: boolean;
  sectorSize: number;
  fileName: string;
  /** In upper case: BINARY for plain sectors, or a kind of sound file such as WAVE. */
  fileType: string;
  /** Where INDEX 01 is in the file, in bytes. */
  offset: number;
  /** Where the next track's gap, or that track itself, starts. The last track of a file runs to its end. */
  end?: number;
}

interface TrackLines {
  number: number;
  mode: string;
}

interface FileLines {
  fileName: string;
  fileType: string;
  indexes: { track: TrackLines; index: number; sector: number }[];
}

const SECTORS_A_SECOND = 75;
const MOST_TRACKS = 99;
const FILE_COMMAND = /^FILE\s+(\S.*)/i;
const FILE_TYPE = /\s(BINARY|MOTOROLA|WAVE|AIFF|MP3|FLAC|OGG)$/i;
const TRACK_COMMAND = /^TRACK\s+(\d+)\s+(\S+)/i;
const INDEX_COMMAND = /^INDEX\s+0*([01])\s+(\d{1,3}):(\d\d?):(\d\d?)/i;

function fileLines(text: string): FileLines {
  const type = FILE_TYPE.exec(text);
  const name = text.slice(0, type?.index).trim();
  const path = name.startsWith('"') ? name.split('"')[1] : name;
  return { fileName: path.split(/[\\/]/).at(-1) ?? '', fileType: type?.[1].toUpperCase() ?? 'BINARY', indexes: [] };
}

function filesOf(sheet: string): FileLines[] {
  const files: FileLines[] = [];
  let track: TrackLines | undefined;
  for (const line of sheet.split(/[\r\n]+/)) {
    const [file, header, index] = [FILE_COMMAND, TRACK_COMMAND, INDEX_COMMAND].map((form) => form.exec(line.trim()));
    if (file) files.push(fileLines(file[1]));
    if (header) track = { number: Number(header[1]), mode: header[2].toUpperCase() };
    if (!index || !track) continue;
    const [number, minutes, seconds, sectors] = index.slice(1).map(Number);
    files.at(-1)?.indexes.push({ track, index: number, sector: (minutes * 60 + seconds) * SECTORS_A_SECOND + sectors });
  }
  return files;
}

function statedSectorSize({ mode }: TrackLines): number | undefined {
  return mode === 'CDG' ? SUBCHANNEL_SECTOR : Number(/\/(\d{4})$/.exec(mode)?.[1]) || undefined;
}

/** An index counts sectors, whose size may change from track to track, so each offset builds on the one before. */
function tracksIn({ fileName, fileType, indexes }: FileLines): CdTrack[] {
  // AUDIO states no size, but a drive that stores subchannel data stores it for the whole disc.
  const hasSubchannel = indexes.some(({ track }) => statedSectorSize(track) === SUBCHANNEL_SECTOR);
  const tracks: CdTrack[] = [];
  let [offset, lastSector, lastSize] = [0, 0, 0];
  for (const { track, index, sector } of indexes) {
    if (sector < lastSector)
      throw new ProblemError({ kind: 'damaged', message: `track ${track.number} starts before what comes before it.` });
    const sectorSize = statedSectorSize(track) ?? (hasSubchannel ? SUBCHANNEL_SECTOR : RAW_SECTOR);
    offset += (sector - lastSector) * (lastSize || sectorSize);
    [lastSector, lastSize] = [sector, sectorSize];
    const before = tracks.at(-1);
    if (before) before.end ??= offset;
    const isData = track.mode !== 'AUDIO' && track.mode !== 'CDG';
    if (index === 1) tracks.push({ number: track.number, isData, sectorSize, fileName, fileType, offset });
  }
  return tracks;
}

export function cdTracksOf(sheet: string): CdTrack[] {
  const tracks = filesOf(sheet).flatMap(tracksIn);
  if (tracks.length <= MOST_TRACKS) return tracks;
  const message = `it lists ${tracks.length} tracks, and a CD has at most ${MOST_TRACKS}.`;
  throw new ProblemError({ kind: 'damaged', message });
}
