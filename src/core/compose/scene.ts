import type { FileRef } from '../assets/address';
import { assetOf, type Contents } from '../assets/asset';
import { type Material, meshesOf, texturesOf, usedMaterials } from '../assets/model';
import type { UvAnimation } from '../assets/motion';
import type { Scene } from '../assets/scene';
import type { Loader } from './loader';
import { type Reach, TextureSearch } from './textures';

const materialsOf = ({ placements }: Scene): Material[] =>
  placements.flatMap(({ model }) => meshesOf(model).flatMap(usedMaterials));

async function findUvAnimations(
  scene: Scene,
  from: string,
  sources: Contents[],
  loader: Loader,
): Promise<Pick<Scene, 'uvAnimations' | 'missingAnimations'>> {
  const wanted = new Map(
    materialsOf(scene).flatMap(({ uvAnimations }) => uvAnimations.map((name) => [name.toLowerCase(), name] as const)),
  );
  const uvAnimations = new Map<string, UvAnimation>();
  const take = (contents: Contents): void => {
    for (const animation of assetOf(contents, 'uv')?.animations ?? []) {
      if (wanted.delete(animation.name.toLowerCase())) uvAnimations.set(animation.name.toLowerCase(), animation);
    }
  };
  sources.forEach(take);
  if (wanted.size > 0) {
    const names = loader.formats.namesSupplying('uv animations');
    for (const file of await loader.lookup.search(from, names, { isLocal: true, most: 64 }))
      take(await loader.read(file));
  }
  return { uvAnimations, missingAnimations: [...wanted.values()] };
}

/** `preferred` are the files to look in before any others: the scene's own, or those that a script names. */
export async function completeScene(
  scene: Scene,
  file: FileRef,
  preferred: FileRef[],
  loader: Loader,
  reach: Reach,
): Promise<Scene> {
  const sources = await Promise.all(preferred.map((source) => loader.read(source)));
  const search = new TextureSearch(
    materialsOf(scene)
      .flatMap(texturesOf)
      .map(({ name }) => name),
    file.path,
    loader,
  );
  for (const [index, contents] of sources.entries())
    search.take(assetOf(contents, 'pictures')?.pictures ?? [], preferred[index].path);
  const [animations] = await Promise.all([
    findUvAnimations(scene, file.path, sources, loader),
    search.lookAround(reach),
  ]);
  return { ...scene, ...animations, textures: search.found, missingTextures: [...search.wanted.values()] };
}
