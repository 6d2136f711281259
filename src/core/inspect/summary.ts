// What a file holds, as plain data that can be printed or written as JSON.
import type { FileRef } from '../assets/address';
import { type Asset, problemsOf } from '../assets/asset';
import type { AssetSummary, Row } from '../assets/asset-summary';
import { meshesOf } from '../assets/model';
import type { Problem } from '../assets/problem';
import type { Scene } from '../assets/scene';
import { type Clip, CODEC_NAMES, secondsOf } from '../assets/sounds';
import { compose } from '../compose/compose';
import type { Loader } from '../compose/loader';

export interface FileSummary extends AssetSummary {
  format?: { id: string; label: string };
  problems: Problem[];
}

const rounded = (value: number): number => Math.round(value * 1000) / 1000;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

const clipRow = (clip: Clip): Row => ({
  name: clip.name,
  codec: CODEC_NAMES[clip.codec],
  rate: clip.rate,
  channels: clip.channels,
  frames: clip.frames,
  seconds: rounded(secondsOf(clip)),
  note: clip.isRateGuessed ? 'the file stores no rate, so this one is a guess' : undefined,
});

function sceneLists({ placements, guides, textures, missingTextures }: Scene): Record<string, Row[]> {
  return {
    models: placements.map(({ name, model, instances }) => ({
      name,
      nodes: model.nodes.length,
      vertices: sum(meshesOf(model).map(({ positions }) => positions.length / 3)),
      triangles: sum(meshesOf(model).map(({ indices }) => indices.length / 3)),
      instances: instances?.length,
    })),
    guides: guides.map(({ name, kind }) => ({ name, kind })),
    textures: Array.from(textures.values(), ({ picture, path }) => ({ name: picture.name, file: path })),
    missingTextures: missingTextures.map((name) => ({ name })),
  };
}

function listsOf(asset: Asset): Record<string, Row[]> {
  switch (asset.kind) {
    case 'archive':
      return { entries: asset.members.map(({ name, size, offset, hash }) => ({ name, size, offset, hash })) };
    case 'pictures':
      return {
        pictures: asset.pictures.map(({ name, platform, depth, levels }) => {
          const [{ width, height }] = levels;
          return { name, width, height, levels: levels.length, depth, platform };
        }),
      };
    case 'sounds':
      return { clips: asset.clips.map(clipRow) };
    case 'movie': {
      const { name, codec, width, height, frames, framesPerSecond, sound } = asset;
      return {
        movies: [{ name, codec, width, height, frames, framesPerSecond: rounded(framesPerSecond) }],
        soundtracks: sound ? [clipRow(sound)] : [],
      };
    }
    case 'tables':
      return {
        tables: asset.tables.map(({ name, rows, columns }) => ({ name, rows: rows.length, columns: columns.length })),
      };
    case 'scene':
      return sceneLists(asset);
    case 'font':
      return { fonts: [{ height: asset.pixelHeight, glyphs: asset.glyphs.length, pages: asset.pages.length }] };
    case 'uv':
      return { uvAnimations: asset.animations.map(({ name, seconds }) => ({ name, seconds: rounded(seconds) })) };
    default:
      return {};
  }
}

export async function summariseFile(file: FileRef, loader: Loader): Promise<FileSummary> {
  const read = await compose(file, loader, 'far');
  const summary: FileSummary = { format: read.format, facts: {}, contents: {}, problems: problemsOf(read) };
  for (const asset of read.assets) {
    if (asset.kind === 'archive') Object.assign(summary.facts, asset.facts);
    const ofGame = loader.game.summarise(asset);
    Object.assign(summary.facts, ofGame?.facts);
    for (const [name, rows] of Object.entries(ofGame?.contents ?? listsOf(asset)))
      if (rows.length > 0) summary.contents[name] = (summary.contents[name] ?? []).concat(rows);
  }
  return summary;
}
