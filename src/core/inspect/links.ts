import type { FileRef } from '../assets/address';
import { assetOf } from '../assets/asset';
import { sameName } from '../assets/names';
import { compose } from '../compose/compose';
import type { Loader } from '../compose/loader';
import { textureNamesIn } from './names-inside';

/** The models that are drawn with this very texture, rather than another of the same name. It looks beside the
 * dictionary, or through everything that is open. */
export async function modelsUsing(
  dictionary: FileRef,
  name: string,
  isEverywhere: boolean,
  loader: Loader,
): Promise<string[]> {
  const paths: string[] = [];
  const models = loader.formats.namesOf(({ kind }) => kind === 'model');
  for (const model of await loader.lookup.search(dictionary.path, models, { isLocal: !isEverywhere })) {
    const scene = await loader.asset(model, 'scene');
    if (!scene || !textureNamesIn(scene).some((used) => sameName(used, name))) continue;
    const drawn = assetOf(await compose(model, loader, 'far'), 'scene');
    if (drawn?.textures.get(name.toLowerCase())?.path === dictionary.path) paths.push(model.path);
  }
  return paths;
}
