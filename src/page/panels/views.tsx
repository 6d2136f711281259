import type { ReactNode } from 'react';
import { assetOf, type Contents } from '../../core/assets/asset';
import { tablesOf } from '../../core/assets/tables';
import { type Entry, type FileEntry, isFile } from '../../core/library/entry';
import {
  carOf,
  courseScriptOf,
  installationOf,
  languagesUnder,
  voiceBanksUnder,
} from '../../games/mashed/install/installation';
import type { PageAsset } from '../workers/api';
import { lazyComponent } from './common/lazy-component';
import { choicesIn } from './compare/choices';
import { FolderPanel } from './folder/folder-panel';

const TexturePanel = lazyComponent(async () => (await import('./texture/texture-panel')).TexturePanel);
const FontPanel = lazyComponent(async () => (await import('./texture/font-panel')).FontPanel);
const BumpPanel = lazyComponent(async () => (await import('./texture/bump-panel')).BumpPanel);
const GalleryPanel = lazyComponent(async () => (await import('./gallery/gallery-panel')).GalleryPanel);
const ModelPanel = lazyComponent(async () => (await import('./model/model-panel')).ModelPanel);
const ContainerCarPanel = lazyComponent(async () => (await import('./model/container-car-panel')).ContainerCarPanel);
const TrackPanel = lazyComponent(async () => (await import('./track/track-panel')).TrackPanel);
const ContainerTrackPanel = lazyComponent(async () => (await import('./track/track-panel')).ContainerTrackPanel);
const HomePanel = lazyComponent(async () => (await import('./home/home-panel')).HomePanel);
const VoicesPanel = lazyComponent(async () => (await import('./audio/voices-panel')).VoicesPanel);
const LanguagesPanel = lazyComponent(async () => (await import('./table/languages-panel')).LanguagesPanel);
const ChangesPanel = lazyComponent(async () => (await import('./changes/changes-panel')).ChangesPanel);
const MoviePanel = lazyComponent(async () => (await import('./movie/movie-panel')).MoviePanel);
const CheckPanel = lazyComponent(async () => (await import('./check/check-panel')).CheckPanel);
const CollectionPanel = lazyComponent(async () => (await import('./collection/collection-panel')).CollectionPanel);
const ComparePanel = lazyComponent(async () => (await import('./compare/compare-panel')).ComparePanel);
const UvPanel = lazyComponent(async () => (await import('./model/uv-panel')).UvPanel);
const AudioPanel = lazyComponent(async () => (await import('./audio/audio-panel')).AudioPanel);
const TablePanel = lazyComponent(async () => (await import('./table/table-panel')).TablePanel);
const TextPanel = lazyComponent(async () => (await import('./text/text-panel')).TextPanel);
const BytesPanel = lazyComponent(async () => (await import('./bytes/bytes-panel')).BytesPanel);

/** One tab of an entry. Its id is the URL's `view`. */
export interface View {
  id: string;
  label: string;
  panel: ReactNode;
}

/** Starts to fetch the code of the panel that the entry is likely to need, while the file is being read. */
export function preloadPanelFor({ kind }: Entry): void {
  const likely: Partial<Record<Entry['kind'], { preload(): void }>> = {
    picture: TexturePanel,
    model: ModelPanel,
    sound: AudioPanel,
    table: TablePanel,
    text: TextPanel,
  };
  likely[kind]?.preload();
}

function assetViews(entry: FileEntry, asset: PageAsset, contents: Contents<PageAsset>): View[] {
  switch (asset.kind) {
    case 'pictures':
      return [
        {
          id: 'pictures',
          label: asset.isDictionary ? 'Textures' : 'Picture',
          panel: <TexturePanel entry={entry} asset={asset} />,
        },
      ];
    case 'font':
      return [{ id: 'font', label: 'Font', panel: <FontPanel font={asset} /> }];
    case 'bump':
      return [{ id: 'bump', label: 'Bump map (unconfirmed)', panel: <BumpPanel entry={entry} asset={asset} /> }];
    case 'scene': {
      const track = assetOf(contents, 'track');
      if (track)
        return [{ id: 'track', label: 'Track', panel: <TrackPanel entry={entry} scene={asset} track={track} /> }];
      return [
        { id: 'model', label: '3D', panel: <ModelPanel entry={entry} scene={asset} car={assetOf(contents, 'car')} /> },
      ];
    }
    case 'uv':
      return [{ id: 'uv', label: 'UV animation', panel: <UvPanel asset={asset} /> }];
    case 'movie': {
      const movies = contents.assets.filter((other) => other.kind === 'movie');
      // A file's movies share one tab.
      return asset === movies[0]
        ? [{ id: 'movie', label: 'Movie', panel: <MoviePanel key={entry.revision} entry={entry} movies={movies} /> }]
        : [];
    }
    case 'sounds':
      return [{ id: 'sound', label: 'Sound', panel: <AudioPanel entry={entry} asset={asset} /> }];
    case 'tables':
      return [{ id: 'table', label: 'Data', panel: <TablePanel entry={entry} asset={asset} /> }];
    case 'text':
      return [
        {
          id: 'text',
          label: 'Text',
          panel: <TextPanel entry={entry} asset={asset} engine={assetOf(contents, 'script')?.engine} />,
        },
      ];
    case 'executable':
      return asset.table
        ? [
            {
              id: 'functions',
              label: 'Lua functions',
              panel: <TablePanel entry={entry} asset={tablesOf(asset.table)} />,
            },
          ]
        : [];
    case 'car':
    case 'track':
    case 'script':
    case 'archive':
      return [];
  }
}

/** An entry's tabs. The first is shown unless the URL names another. */
export function viewsOf(entry: Entry, contents: Contents<PageAsset>): View[] {
  const { assets, failure, warnings } = contents;
  const views: View[] = [];
  const script = courseScriptOf(entry);
  if (script && isFile(script) && entry.parent)
    views.push({ id: 'track', label: 'Track', panel: <ContainerTrackPanel script={script} /> });
  const car = entry.parent && carOf(entry);
  if (car) views.push({ id: 'car', label: 'Car', panel: <ContainerCarPanel model={car} /> });
  if (entry.parent && installationOf(entry) === entry)
    views.push({ id: 'home', label: 'Home', panel: <HomePanel entry={entry} /> });
  if (entry.children) {
    views.push({ id: 'contents', label: 'Contents', panel: <FolderPanel entry={entry} /> });
    views.push({ id: 'gallery', label: 'Gallery', panel: <GalleryPanel entry={entry} /> });
    if (voiceBanksUnder(entry).length > 0)
      views.push({ id: 'voices', label: 'Voices', panel: <VoicesPanel entry={entry} /> });
    if (languagesUnder(entry).length > 1)
      views.push({ id: 'languages', label: 'Languages', panel: <LanguagesPanel entry={entry} /> });
  }
  if (!entry.parent)
    views.push(
      { id: 'collection', label: 'Collection', panel: <CollectionPanel /> },
      { id: 'changes', label: 'Changes', panel: <ChangesPanel /> },
      { id: 'check', label: 'Check', panel: <CheckPanel /> },
    );
  if (!entry.parent && choicesIn(entry).likely)
    views.push({ id: 'compare', label: 'Compare', panel: <ComparePanel /> });
  if (!isFile(entry)) return views;
  views.push(...assets.flatMap((asset) => assetViews(entry, asset, contents)));
  // The banner says what to do with such a file, and its bytes would only distract from that.
  if (failure?.kind === 'unsupported') views.push({ id: 'about', label: 'About', panel: null });
  if (failure?.kind !== 'unreadable')
    views.splice(entry.archive?.isScanned ? 0 : views.length, 0, {
      id: 'bytes',
      label: 'Bytes',
      panel: <BytesPanel entry={entry} fault={(failure ?? warnings.at(0))?.offset} />,
    });
  return views;
}
