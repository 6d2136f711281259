import type { Bytes } from './address';
import type { Archive } from './archive';
import type { Font } from './font';
import type { UvAnimations } from './motion';
import type { Movie } from './movie';
import type { Pictures } from './pictures';
import type { Problem } from './problem';
import type { Scene } from './scene';
import type { Sounds } from './sounds';
import type { Tables } from './tables';

export interface Text {
  kind: 'text';
  bytes: Bytes;
  syntax?: 'lua' | 'texture list';
}

/** Every kind of asset. A game declares its own kinds by adding to this interface. */
export interface Assets {
  archive: Archive;
  pictures: Pictures;
  font: Font;
  uv: UvAnimations;
  scene: Scene;
  sounds: Sounds;
  movie: Movie;
  tables: Tables;
  text: Text;
}

export type Asset = Assets[keyof Assets];
export type AssetOf<Kind extends Asset['kind']> = Extract<Asset, { kind: Kind }>;

/** All that came of reading one file. An unknown format has no assets and no failure. */
export interface Contents<Held = Asset> {
  format?: { id: string; label: string };
  assets: Held[];
  warnings: Problem[];
  failure?: Problem;
}

/** The failure, if there is one, and then the warnings. */
export const problemsOf = ({ failure, warnings }: Contents): Problem[] => (failure ? [failure, ...warnings] : warnings);

export function assetOf<Held extends { kind: string }, Kind extends Held['kind']>(
  { assets }: Contents<Held>,
  kind: Kind,
): Extract<Held, { kind: Kind }> | undefined {
  return assets.find((asset): asset is Extract<Held, { kind: Kind }> => asset.kind === kind);
}
