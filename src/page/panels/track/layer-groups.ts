import type { Layer } from '../../../games/mashed/assets/track';

/** The groups of the layer list, starting with what a player knows. */
const GROUPS: Layer['group'][] = ['Race', 'Bots', 'Physics', 'Scenery'];

/** The name under which a layer's switch is stored. It omits a suffix such as "(falls back)", which varies by track. */
export const layerKey = ({ name }: Layer): string => name.replace(/ \(.*/, '');

const hasShapes = ({ items }: Layer): boolean =>
  items.some(({ lines, triangles }) => Boolean(lines?.length) || Boolean(triangles?.length));

/** The layers that have something to draw, by group. A group without any is left out. */
export const layerGroups = (layers: Layer[]): { title: string; members: Layer[] }[] =>
  GROUPS.map((title) => ({
    title,
    members: layers.filter((layer) => layer.group === title && hasShapes(layer)),
  })).filter(({ members }) => members.length > 0);
