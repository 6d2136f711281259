import type { LayerItem, Link } from '../../../games/mashed/assets/track';
import { useKept } from '../../state/visit';
import type { LayerPick } from './layer-picking';

const nameOf = ({ title, link }: LayerItem): string => [title, link.path, link.item].join('\n');

/**
 * The selected one of `items`, for as long as it is among them. It is kept by name, because the layers are read anew
 * after an edit, and on coming back from the item's link.
 */
export function useLayerPick(items: LayerItem[]): [LayerPick | undefined, (pick: LayerPick | undefined) => void] {
  const [kept, keep] = useKept<{ name: string; link: Link } | undefined>('layer item', undefined);
  const item = kept && items.find((one) => nameOf(one) === kept.name);
  return [item && { item, link: kept.link }, (pick) => keep(pick && { name: nameOf(pick.item), link: pick.link })];
}
