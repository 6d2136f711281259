import type { Step } from '../../assets/address';
import type { Archive } from '../../assets/archive';
import { assetOf, problemsOf } from '../../assets/asset';
import { describeProblem, ProblemError, toProblem } from '../../assets/problem';
import { checkLimit } from '../binary/limits';
import { rangeSource } from '../binary/source';
import type { Format, FormatFile } from '../format';
import { RAW_SECTOR } from './sectors';

interface CdTrack {
  fileName: string;
  offset: number;
}

const SECTORS_A_SECOND = 75;
const FILE_COMMAND = /^\s*FILE\s+(?:"(.*)"|(\S+))/i;
const TRACK_COMMAND = /^\s*TRACK\s+\d+\s+(?:(MODE\d\/\d+)|\w+)/i;
const START_COMMAND = /^\s*INDEX\s+0*1\s+(\d+):(\d+):(\d+)/i;

/** The first CD track of a sheet that holds data rather than music. */
export function firstDataCdTrack(sheet: string): CdTrack | undefined {
  let [fileName, isData] = ['', false];
  for (const line of sheet.split(/[\r\n]+/)) {
    const [file, cdTrack, start] = [FILE_COMMAND, TRACK_COMMAND, START_COMMAND].map((command) => command.exec(line));
    if (file) fileName = (file[1] ?? file[2]).split(/[\\/]/).at(-1) ?? '';
    if (cdTrack) isData = Boolean(cdTrack[1]);
    if (!start || !isData) continue;
    const [minutes, seconds, sectors] = start.slice(1).map(Number);
    return { fileName, offset: ((minutes * 60 + seconds) * SECTORS_A_SECOND + sectors) * RAW_SECTOR };
  }
  return undefined;
}

/** A sheet shows the files of its data, so the problems of that data are the sheet's too. */
async function listCdTrack(sheet: FormatFile, { fileName, offset }: CdTrack): Promise<Archive[]> {
  const { file, source } = await sheet.beside(fileName);
  if (!source)
    throw new ProblemError({
      kind: 'missing',
      message: fileName.includes('\uFFFD')
        ? 'it names its data in another encoding than UTF-8. Open the BIN itself.'
        : `its data is in ${fileName}, which is not open beside it. Drop that file too.`,
    });
  const size = Math.max(0, source.size - offset);
  const contents = await sheet.listOther(file.name, rangeSource(source, offset, size));
  for (const problem of problemsOf(contents))
    sheet.warn({ kind: problem.kind, message: `${file.name} – ${describeProblem(problem)}` });
  const archive = assetOf(contents, 'archive');
  if (!archive) {
    if (!contents.failure) sheet.warn({ kind: 'damaged', message: `${file.name} holds no file system that is known.` });
    return [];
  }
  const toData: Step = { kind: 'stretches', stretches: [{ file, offset, size }] };
  const members = archive.members.map((member) => ({ ...member, steps: [toData, ...member.steps] }));
  return [{ kind: 'archive', members, isAlias: true }];
}

export const cue: Format = {
  id: 'cue',
  label: 'CUE sheet',
  kind: 'archive',
  names: /\.cue$/i,
  isExportedAsItIs: true,
  async read(file) {
    checkLimit('text bytes', file.source.size);
    const reader = await file.reader();
    const text = { kind: 'text', bytes: reader.copy(reader.remaining, 'text') } as const;
    const cdTrack = firstDataCdTrack(new TextDecoder().decode(text.bytes));
    try {
      if (cdTrack) return [...(await listCdTrack(file, cdTrack)), text];
      file.warn({ kind: 'unsupported', message: 'this sheet lists no data track.' });
    } catch (error) {
      file.fail(toProblem(error));
    }
    return [text];
  },
};
