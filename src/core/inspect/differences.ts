// Finds the textures, clips, strings, rows and lines in which two files differ. It compares what was read from them,
// so it needs no editor for their format.

import type { Bytes, FileRef } from '../assets/address';
import { assetOf, type Contents, problemsOf } from '../assets/asset';
import { itemNames, sameName } from '../assets/names';
import { describePicture, type LevelRef, type Picture } from '../assets/pictures';
import { describeProblem } from '../assets/problem';
import { type Clip, CODEC_NAMES, secondsOf } from '../assets/sounds';
import { shownText, type Table } from '../assets/tables';
import type { Loader } from '../compose/loader';
import { readStrided, type Source } from '../formats/binary/source';
import { decodeClip } from '../formats/decode-clip';
import { digestOf, digestOfPieces } from './differences-bytes';
import { changedLinesIn } from './differences-lines';
import { type Pair, pairByName, pairByPlace, pairRenamed } from './differences-pairs';

export type Status = 'added' | 'removed' | 'renamed' | 'changed';

/** A part as one of the two files has it. */
export interface PartVersion {
  /** A string itself, a row's cells, or a description of a texture or clip. */
  text: string;
  /** The URL's `view` and `item` that open it. */
  view: string;
  item?: string;
  /** A picture's mip levels, for showing it. */
  levels?: LevelRef[];
}

export interface PartDifference {
  kind: 'texture' | 'picture' | 'clip' | 'string' | 'row' | 'line';
  name: string;
  status: Status;
  /** Its old name, if it was renamed. */
  from?: string;
  before?: PartVersion;
  after?: PartVersion;
}

export interface ContentDifferences {
  parts: PartDifference[];
  /** What the list of parts cannot say, such as that one of the files is damaged. */
  note?: string;
}

/** A part that is known by its name. Two with the same digest have the same content. */
interface NamedPart extends Pick<PartDifference, 'kind' | 'name'> {
  digest: string;
  version: PartVersion;
}

interface ReadFile {
  file: FileRef;
  contents: Contents;
}

const statusOf = ([before, after]: unknown[]): Status => (!before ? 'added' : after ? 'changed' : 'removed');

async function pictureDigest({ levels, paletteRows = [], platform, depth, sampler, mask }: Picture): Promise<string> {
  const digests = [platform, depth, sampler, mask];
  for (const level of [...levels, ...paletteRows.map((row) => row.level)]) {
    digests.push(level.width, level.height, await digestOf(level.data));
    if (level.encoding === 'indexed') digests.push(await digestOf(level.palette));
  }
  return digests.join();
}

async function picturesIn({ file, contents }: ReadFile): Promise<NamedPart[]> {
  const { pictures = [], isDictionary } = assetOf(contents, 'pictures') ?? {};
  return Promise.all(
    itemNames(pictures).map(async (item, index): Promise<NamedPart> => {
      const { levels, depth } = describePicture(pictures[index], file, index);
      const text = `${levels[0].width} × ${levels[0].height}, ${depth}${levels.length > 1 ? `, ${levels.length} levels` : ''}`;
      return {
        kind: isDictionary ? 'texture' : 'picture',
        // A lone picture is named after its file, and the two files may have different names.
        name: isDictionary || pictures.length > 1 ? item : '',
        digest: await pictureDigest(pictures[index]),
        version: { text, view: 'pictures', item, levels },
      };
    }),
  );
}

/** The stored bytes are quicker to compare than the samples, where the clip says which bytes they are. */
function clipDigest(source: Source, clip: Clip): Promise<string> {
  const { layout } = clip;
  if (!('packetSize' in layout))
    return digestOfPieces(
      clip.frames,
      async (start, count): Promise<Bytes> =>
        new Uint8Array((await decodeClip(source, clip, start, count)).slice().buffer),
    );
  const packets: Source = { size: source.size, read: (offset, length) => source.read(layout.offset + offset, length) };
  return digestOfPieces(layout.size, (start, count) =>
    readStrided(packets, start, count, layout.packetSize, layout.packetStride),
  );
}

async function clipsIn({ file, contents }: ReadFile, loader: Loader): Promise<NamedPart[]> {
  const { clips = [], isBank } = assetOf(contents, 'sounds') ?? {};
  const parts: NamedPart[] = [];
  for (const [index, item] of itemNames(clips).entries()) {
    const clip = clips[index];
    const text = `${secondsOf(clip).toFixed(2)} s, ${clip.rate} Hz, ${clip.channels === 1 ? 'mono' : `${clip.channels} channels`}, ${CODEC_NAMES[clip.codec]}`;
    parts.push({
      kind: 'clip',
      name: isBank || clips.length > 1 ? item : '',
      digest: `${text} ${await clipDigest(await loader.clipSource(file, clip), clip)}`,
      version: { text, view: 'sound', item },
    });
  }
  return parts;
}

function namedDifferences(before: NamedPart[], after: NamedPart[]): PartDifference[] {
  const pairs = pairByName(before, after, ({ kind, name }) => `${kind} ${name}`);
  return pairRenamed(pairs, ({ digest }) => digest).flatMap((pair): PartDifference[] => {
    const [old, now] = pair;
    const { kind, name } = pair[1] ?? pair[0];
    const versions = { before: old?.version, after: now?.version };
    if (!old || old.digest !== now?.digest) return [{ kind, name, status: statusOf(pair), ...versions }];
    return sameName(old.name, name) ? [] : [{ kind, name, status: 'renamed', from: old.name, ...versions }];
  });
}

interface NumberedRow {
  table: Table;
  number: number;
  cells: string[];
}

function tableDifferences(tables: Pair<Table>, isFirst: boolean): PartDifference[] {
  const { name: title, isGameText } = tables[1] ?? tables[0];
  const [before, after] = tables.map(
    (table): NumberedRow[] =>
      table?.rows.map((row, number) => ({
        table,
        number,
        cells: row.map((cell, column) => shownText(cell, table.columns[column])),
      })) ?? [],
  );
  // The game finds a string by its id, which is among its cells. So strings are never paired across a shift.
  return pairByPlace(before, after, ({ cells }) => JSON.stringify(cells)).map((pair) => {
    const [old, now] = pair;
    const { number } = pair[1] ?? pair[0];
    function versionOf({ table, number: row, cells }: NumberedRow): PartVersion {
      const differing = cells.flatMap((cell, column) =>
        old?.cells[column] === now?.cells[column] ? [] : `${table.columns[column].name}: ${cell}`,
      );
      const text = isGameText ? cells[1] : differing.join(', ');
      return { text, view: 'table', item: `${isFirst ? '' : `${title}:`}${row}` };
    }
    return {
      kind: isGameText ? 'string' : 'row',
      name: isGameText ? String(number) : `${number} of ${title}`,
      status: statusOf(pair),
      before: old && versionOf(old),
      after: now && versionOf(now),
    };
  });
}

function rowDifferences(...files: Contents[]): PartDifference[] {
  const [before, after] = files.map((contents) => assetOf(contents, 'tables')?.tables ?? []);
  return pairByName(before, after, ({ name }) => name).flatMap((tables) =>
    tableDifferences(tables, tables[0] === before[0] && tables[1] === after[0]),
  );
}

function lineDifferences(oldText: Bytes, newText: Bytes): ContentDifferences {
  const versionsOf = (lines: string[], start: number): PartVersion[] =>
    lines.map((text, index) => ({ text, view: 'text', item: String(start + index) }));
  const parts = changedLinesIn(oldText, newText).flatMap(({ oldStart, newStart, removed, added }) => {
    const [old, now] = [versionsOf(removed, oldStart), versionsOf(added, newStart)];
    return Array.from({ length: Math.max(old.length, now.length) }, (_, index): PartDifference => {
      const [before, after] = [old.at(index), now.at(index)];
      const name = String((after ? newStart : oldStart) + index);
      return { kind: 'line', name, status: statusOf([before, after]), before, after };
    });
  });
  return parts.length > 0 ? { parts } : { parts, note: 'Only its line ends differ.' };
}

/** A problem that both files have is no difference. */
function problemNote(before: Contents, after: Contents): string | undefined {
  const [old, now] = [before, after].map((contents) => problemsOf(contents).map(describeProblem));
  const [added, gone] = [now.find((text) => !old.includes(text)), old.find((text) => !now.includes(text))];
  return added ? `In the new file: ${added}` : gone && `In the old file: ${gone}`;
}

/** The parts in which two files differ. It is for files whose bytes are known to differ. */
export async function contentDifferences(before: FileRef, after: FileRef, loader: Loader): Promise<ContentDifferences> {
  const old: ReadFile = { file: before, contents: await loader.readOnce(before) };
  const now: ReadFile = { file: after, contents: await loader.readOnce(after) };
  const note = problemNote(old.contents, now.contents);
  // All the parts of a file that cannot be read would seem to have been removed.
  if ([old, now].some(({ contents }) => contents.failure ?? contents.assets.length === 0)) return { parts: [], note };

  const namedIn = async (read: ReadFile) => [...(await picturesIn(read)), ...(await clipsIn(read, loader))];
  const [oldText, text] = [assetOf(old.contents, 'text'), assetOf(now.contents, 'text')];
  if (oldText && text) return { note, ...lineDifferences(oldText.bytes, text.bytes) };
  const named = namedDifferences(await namedIn(old), await namedIn(now));
  return { note, parts: [...named, ...rowDifferences(old.contents, now.contents)] };
}
