import type { FileRef } from '../assets/address';
import type { Asset } from '../assets/asset';
import { meshesOf, texturesOf, usedMaterials } from '../assets/model';
import { itemNames } from '../assets/names';
import type { Scene } from '../assets/scene';
import { cellText } from '../assets/tables';
import type { Loader } from '../compose/loader';

const SEARCH_GROUPS = [
  'Collection',
  'In the game',
  'Files',
  'Textures',
  'Clips',
  'Materials',
  'Animations',
  'Strings',
  'Script lines',
] as const;
export type SearchGroup = (typeof SEARCH_GROUPS)[number];

/** Something inside a file, and the URL's `item` and `view` that open it. */
export interface NameInside {
  group: SearchGroup;
  text: string;
  item?: string;
  view?: string;
}

const LONGEST_TEXT = 300;

/** The names of a scene's textures. A material has no name of its own, so the search finds it by these. */
export const textureNamesIn = ({ placements }: Scene): string[] => [
  ...new Set(
    placements.flatMap(({ model }) =>
      meshesOf(model)
        .flatMap(usedMaterials)
        .flatMap(texturesOf)
        .map(({ name }) => name),
    ),
  ),
];

const listed = (group: SearchGroup, view: string, things: { name: string }[]): NameInside[] =>
  itemNames(things).map((item) => ({ group, text: item, item, view }));

function namesOf(asset: Asset): NameInside[] {
  if (asset.kind === 'pictures' && asset.isDictionary) return listed('Textures', 'pictures', asset.pictures);
  if (asset.kind === 'sounds' && asset.isBank) return listed('Clips', 'sound', asset.clips);
  if (asset.kind === 'uv') return listed('Animations', 'uv', asset.animations);
  if (asset.kind === 'scene') return textureNamesIn(asset).map((text) => ({ group: 'Materials', text }));
  if (asset.kind === 'tables' && asset.tables[0].isGameText)
    return asset.tables[0].rows.map(([id, text]) => ({
      group: 'Strings',
      text: cellText(text, asset.tables[0].columns[1]),
      item: String(id),
    }));
  if (asset.kind !== 'text' || asset.syntax !== 'lua') return [];
  return new TextDecoder()
    .decode(asset.bytes)
    .split(/\r\n?|\n/)
    .map((text, index) => ({ group: 'Script lines', text: text.trim(), item: String(index + 1), view: 'text' }));
}

/** What the search can find in a file. This reads no samples of a stream, and unpacks no pixels. */
export async function namesInside(file: FileRef, loader: Loader): Promise<NameInside[]> {
  const { assets } = await loader.readOnce(file);
  return assets
    .flatMap(namesOf)
    .filter(({ text }) => /[\p{L}\d]/u.test(text))
    .map((name) => Object.assign(name, { text: name.text.slice(0, LONGEST_TEXT) }));
}
