import type { Bytes } from '../../assets/address';
import { type Asset, assetOf, type Contents } from '../../assets/asset';
import type { ModelNode } from '../../assets/model';
import type { UvAnimation } from '../../assets/motion';
import type { Picture } from '../../assets/pictures';
import { ProblemError } from '../../assets/problem';
import { nodesOf, sceneOf } from '../../assets/scene';
import { tablesOf } from '../../assets/tables';
import type { Reader } from '../binary/reader';
import { type Format, type Probe, whole } from '../format';
import { DATA_SECTOR } from '../playstation/sectors';
import { amongChunks } from './among-chunks';
import { readUvDictionary, uvTables } from './animation';
import { CHUNK_HEADER_SIZE, embeddedChunk, readChunk } from './chunk';
import { rewriteChunks } from './chunk-tree';
import { CHUNK } from './chunk-types';
import { readClump } from './models/clump';
import { readWorld } from './models/world';
import { readNativeDictionary } from './textures/native-dictionary';
import { readPcDictionary } from './textures/pc-dictionary';
import { putTextures } from './textures/pc-dictionary-edit';

interface Found {
  nodes?: ModelNode[];
  pictures?: Picture[];
  animations?: UvAnimation[];
}

const READERS: Partial<Record<number, (body: Reader) => Found>> = {
  [CHUNK.CLUMP]: (body) => ({ nodes: readClump(body) }),
  [CHUNK.WORLD]: (body) => ({ nodes: [readWorld(body)] }),
  [CHUNK.PITEXDICTIONARY]: readPcDictionary,
  [CHUNK.TEXDICTIONARY]: readNativeDictionary,
  [CHUNK.UVANIMDICT]: (body) => ({ animations: readUvDictionary(body) }),
};

/** Zeros, or leftovers that fill a sector, may follow the last chunk. */
function hasNextChunk(reader: Reader): boolean {
  const [type = 0, size = 0] = [reader.peekU32(), reader.peekU32(4)];
  return (
    reader.remaining >= CHUNK_HEADER_SIZE &&
    type !== 0 &&
    (type in READERS || size <= reader.remaining - CHUNK_HEADER_SIZE)
  );
}

/** Whatever its extension, a RenderWare file is a run of clumps, worlds and dictionaries. */
function readChunkRun(reader: Reader, name: string): Asset[] {
  const found: Found[] = [];
  while (hasNextChunk(reader)) {
    const { type, body } = readChunk(reader);
    const read = READERS[type];
    if (!read) body.skipRest('data');
    else
      found.push(found.length === 0 ? read(body) : (body.attempt('a later part of the file', () => read(body)) ?? {}));
  }
  const isPadded =
    reader.data.length % DATA_SECTOR === 0 || reader.data.subarray(reader.position).every((byte) => byte === 0);
  if (isPadded) reader.skipRest('padding');

  const model = { nodes: [] as ModelNode[] };
  for (const { nodes = [] } of found) {
    const first = model.nodes.length;
    for (const node of nodes) {
      if (node.parent >= 0) node.parent += first;
      model.nodes.push(node);
    }
  }
  const pictures = found.flatMap((part) => part.pictures ?? []);
  const animations = found.flatMap((part) => part.animations ?? []);
  const hasModel = model.nodes.some(({ kind }) => kind !== 'frame');
  // If there is nothing to show, the warning that explains why becomes the file's failure.
  const cause = hasModel || pictures.length > 0 || animations.length > 0 ? undefined : reader.warnings.splice(0).at(-1);
  if (cause) throw new ProblemError(cause);

  const assets: Asset[] = [];
  if (found.length === 0 || found.some((part) => part.nodes)) assets.push(sceneOf([{ name, model }]));
  if (found.some((part) => part.pictures)) assets.push({ kind: 'pictures', pictures, isDictionary: true });
  if (found.some((part) => part.animations)) assets.push({ kind: 'uv', animations }, tablesOf(...uvTables(animations)));
  return assets;
}

const opensWith =
  (type: number) =>
  ({ word }: Probe): boolean =>
    word(0) === type && word(12) === CHUNK.STRUCT;
const isPcDictionary = ({ word }: Probe): boolean => word(0) === CHUNK.PITEXDICTIONARY && word(12) >>> 16 <= 1;

/** Whether the file begins with a table of contents, or with a dictionary that has more after it. */
function isScene(probe: Probe): boolean {
  const { name, size, word } = probe;
  const hasDictionary =
    isPcDictionary(probe) || [CHUNK.TEXDICTIONARY, CHUNK.UVANIMDICT].some((type) => opensWith(type)(probe));
  const hasContents = word(0) === CHUNK.CONTENTS && word(4) === 4 + word(12) * 28;
  return hasContents || (hasDictionary && /\.(dff|bsp|rws)$/i.test(name) && size > word(4) + 2 * CHUNK_HEADER_SIZE);
}

/** A model with animated textures keeps their animations in front of its clump, which may start too far in for a probe to see. The probe then gives -1. */
const isAnimatedModel = (probe: Probe): boolean =>
  opensWith(CHUNK.UVANIMDICT)(probe) &&
  /\.dff$/i.test(probe.name) &&
  isScene(probe) &&
  [CHUNK.CLUMP, -1].includes(probe.word(CHUNK_HEADER_SIZE + probe.word(4)));

const read = whole(readChunkRun);

function rewritePcDictionary(bytes: Bytes, contents: Contents): Bytes {
  const pictures = assetOf(contents, 'pictures')?.pictures ?? [];
  const nthOf = (index: number): number =>
    pictures.slice(0, index).filter(({ name }) => name === pictures[index].name).length;
  return putTextures(
    bytes,
    pictures.map(({ name, levels }, index) => ({ name, levels, nth: nthOf(index) })),
  );
}

const hasNode =
  (kind: ModelNode['kind']) =>
  (contents: Contents): boolean => {
    const scene = assetOf(contents, 'scene');
    return scene !== undefined && nodesOf(scene).some((node) => node.kind === kind);
  };

const chunkRun = (format: Format): Format =>
  amongChunks({ rewrite: rewriteChunks, ...format }, CHUNK.CONTENTS, ...Object.keys(READERS).map(Number));

/** A file of several parts, such as a dictionary and the models that use it. */
export const mixedScene = chunkRun({
  id: 'scene',
  label: 'RenderWare scene',
  kind: 'model',
  names: /\.dff$/i,
  isSearchable: true,
  hasSignature: isScene,
  editor: 'textures',
  read,
});

export const CHUNK_RUN_FORMATS: Format[] = [
  chunkRun({
    id: 'dff',
    label: 'Model',
    kind: 'model',
    names: /\.dff$/i,
    isSearchable: true,
    embedded: embeddedChunk(CHUNK.CLUMP, 'dff'),
    isFoundIn: hasNode('frame'),
    hasSignature: (probe) => opensWith(CHUNK.CLUMP)(probe) || isAnimatedModel(probe),
    read,
    editor: 'models',
  }),
  chunkRun({
    id: 'bsp',
    label: 'World',
    kind: 'model',
    names: /\.bsp$/i,
    isSearchable: true,
    embedded: embeddedChunk(CHUNK.WORLD, 'bsp'),
    isFoundIn: hasNode('world'),
    hasSignature: opensWith(CHUNK.WORLD),
    read,
  }),
  mixedScene,
  chunkRun({
    id: 'txd',
    label: 'Texture dictionary',
    kind: 'picture',
    names: /\.txd$/i,
    isSearchable: true,
    supplies: 'texture dictionary',
    embedded: embeddedChunk(CHUNK.PITEXDICTIONARY, 'txd'),
    isFoundIn: (contents) => assetOf(contents, 'pictures') !== undefined,
    hasSignature: isPcDictionary,
    read,
    rewrite: rewritePcDictionary,
    editor: 'textures',
  }),
  chunkRun({
    id: 'txd-native',
    label: 'Native texture dictionary',
    kind: 'picture',
    names: /\.txd$/i,
    isSearchable: true,
    supplies: 'texture dictionary',
    embedded: embeddedChunk(CHUNK.TEXDICTIONARY, 'txd'),
    hasSignature: opensWith(CHUNK.TEXDICTIONARY),
    read,
  }),
  chunkRun({
    id: 'uva',
    label: 'UV animations',
    kind: 'motion',
    names: /\.uva$/i,
    isSearchable: true,
    supplies: 'uv animations',
    embedded: embeddedChunk(CHUNK.UVANIMDICT, 'uva'),
    isFoundIn: (contents) => assetOf(contents, 'uv') !== undefined,
    hasSignature: opensWith(CHUNK.UVANIMDICT),
    read,
  }),
];
