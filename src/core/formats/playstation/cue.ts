import type { Step } from '../../assets/address';
import type { Archive, Member } from '../../assets/archive';
import { assetOf, problemsOf } from '../../assets/asset';
import { describeProblem, type Problem, ProblemError, toProblem } from '../../assets/problem';
import { rangeSource } from '../binary/source';
import { readText } from '../common/text';
import { cutToImage } from '../cut-image';
import type { Format, FormatFile, Neighbour } from '../format';
import { cdAudioExtension } from './cd-audio';
import { type CdTrack, cdTracksOf } from './cue-sheet';

/** A CD track, with the file that holds it. */
type FoundTrack = CdTrack & Neighbour;

const stepTo = ({ file }: FoundTrack, offset: number, size: number): Step => ({
  kind: 'stretches',
  stretches: [{ file, offset, size }],
});

const missing = (fileName: string): Problem => ({
  kind: 'missing',
  message: fileName.includes('\uFFFD')
    ? 'it names its data in another encoding than UTF-8. Open the BIN itself.'
    : `its data is in ${fileName}, which is not open beside it. Drop that file too.`,
});

/** The files of a data track, if it has a file system. The sheet shows them, so their problems are the sheet's too. */
async function filesOfTrack(sheet: FormatFile, track: FoundTrack): Promise<Member[] | undefined> {
  const { file, source, offset } = track;
  if (!source) return undefined;
  // A file system may point on into the tracks after its own.
  const size = Math.max(0, source.size - offset);
  const contents = await sheet.listOther(file.name, rangeSource(source, offset, size));
  for (const problem of problemsOf(contents))
    sheet.warn({ kind: problem.kind, message: `${file.name} – ${describeProblem(problem)}` });
  const archive = assetOf(contents, 'archive');
  if (!archive && !contents.failure)
    sheet.warn({ kind: 'damaged', message: `${file.name} holds no file system that is known.` });
  return archive?.members.map((member) => ({
    ...member,
    offset: offset + (member.offset ?? 0),
    steps: [stepTo(track, offset, size), ...member.steps],
  }));
}

/** A whole CD track as one file. */
function trackMember(sheet: FormatFile, track: FoundTrack): Member {
  const { number, isData, sectorSize, fileType, file, source, offset, end } = track;
  const name = `Track ${String(number).padStart(2, '0')}${isData ? '.bin' : cdAudioExtension(sectorSize)}`;
  if (!source) return { name, size: 0, steps: [stepTo(track, 0, 0)] };
  if (fileType === 'MOTOROLA' && !isData)
    return { name, size: 0, steps: [{ kind: 'unsupported', what: 'CD audio with big-endian samples.' }] };
  // A track that starts past the end of its file had one sector at least.
  const stated = (end ?? (offset < source.size ? source.size : offset + sectorSize)) - offset;
  const member = { name, ...cutToImage(stated, source.size - offset, (size) => stepTo(track, offset, size)) };
  if (member.problem)
    sheet.warn({ kind: 'damaged', message: `${file.name} is cut short before the end of track ${number}.` });
  return member;
}

async function readDisc(sheet: FormatFile, listed: CdTrack[]): Promise<Archive> {
  const found = await Promise.all(listed.map(async (track) => ({ ...track, ...(await sheet.beside(track.fileName)) })));
  const absent = [...new Set(found.filter(({ source }) => !source).map(({ fileName }) => fileName))];
  if (found.every(({ source }) => !source)) throw new ProblemError(missing(absent[0]));
  for (const name of absent) sheet.warn(missing(name));

  // A track that is kept as a sound file, such as a WAV, opens by itself.
  const tracks = found.filter(({ isData, fileType }) => isData || fileType === 'BINARY' || fileType === 'MOTOROLA');
  const data = tracks.find(({ isData }) => isData);
  const files = data && (await filesOfTrack(sheet, data));
  const others = tracks.filter((track) => !files || track !== data).map((track) => trackMember(sheet, track));
  const open = tracks.filter(({ source }) => source);
  const names = new Set([...open.filter((track) => track === data), ...open].map(({ file }) => file.name));
  return {
    kind: 'archive',
    members: [...(files ?? []), ...others],
    isAlias: true,
    disc: { sheet: sheet.name, images: [...names], isWhole: absent.length === 0 },
  };
}

export const cue: Format = {
  id: 'cue',
  label: 'CUE sheet',
  kind: 'archive',
  names: /\.cue$/i,
  isExportedAsItIs: true,
  async read(file) {
    const { bytes } = await readText(file);
    const text = { kind: 'text', bytes } as const;
    try {
      const tracks = cdTracksOf(new TextDecoder().decode(text.bytes));
      if (tracks.length === 0) file.warn({ kind: 'unsupported', message: 'this sheet lists no track.' });
      const disc = tracks.length > 0 ? await readDisc(file, tracks) : undefined;
      if (disc?.disc?.images.length) return [disc, text];
    } catch (error) {
      file.fail(toProblem(error));
    }
    return [text];
  },
};
