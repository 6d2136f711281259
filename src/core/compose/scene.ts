import { CAR_COLOURS, isCar } from '../../games/mashed/assets/car';
import type { FileRef } from '../assets/address';
import { assetOf, type Contents } from '../assets/asset';
import { type Material, meshesOf, texturesOf, usedMaterials } from '../assets/model';
import type { UvAnimation } from '../assets/motion';
import { stemOf } from '../assets/names';
import type { CarFiles, Scene } from '../assets/scene';
import type { Loader } from './loader';
import { type Reach, TextureSearch } from './textures';

const DIRT = /\/(dirt|earth|grime|sand)(body|[a-z]{2,3}wheel)\.png$/i;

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
  if (wanted.size > 0)
    for (const file of await loader.lookup.search(from, /\.uva$/i, { isLocal: true, most: 64 }))
      take(await loader.read(file));
  return { uvAnimations, missingAnimations: [...wanted.values()] };
}

async function findCarFiles({ path, name }: FileRef, { lookup }: Loader): Promise<CarFiles> {
  const family = /^(.*)[0-5]\.dff$/i.exec(name)?.[1];
  const paints = family
    ? await lookup.find(
        path,
        CAR_COLOURS.map((_, colour) => `${family}${colour}.dff`),
      )
    : [];
  const files = (await lookup.search(path, DIRT, { most: 64 })).map((file) => {
    const [, kind, part] = DIRT.exec(file.path.toLowerCase()) ?? [];
    return { file, kind, part };
  });
  const dirts = [...new Set(files.map(({ kind }) => kind))].flatMap((kind) => {
    const own = files.filter((file) => file.kind === kind);
    const wheels = own.filter(({ part }) => part !== 'body');
    // The letters before WHEEL look like the start of a car's name.
    const wheel =
      wheels.find(({ part }) => stemOf(name).toLowerCase().startsWith(part.replace('wheel', ''))) ?? wheels.at(0);
    const body = own.find(({ part }) => part === 'body');
    return body ? { name: kind, body: body.file, wheel: wheel?.file } : [];
  });
  return { paints, dirts };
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
  const isOneCar = scene.placements.length === 1 && isCar(scene.placements[0].model);
  const [animations, car] = await Promise.all([
    findUvAnimations(scene, file.path, sources, loader),
    isOneCar ? findCarFiles(file, loader) : undefined,
    search.lookAround(reach),
  ]);
  // What the car panel offers counts as used, so that dropping it refreshes the panel.
  for (const offered of [...(car?.paints ?? []), ...(car?.dirts.map(({ body }) => body) ?? [])])
    loader.used.add(offered?.revision ?? 0);
  return { ...scene, ...animations, car, textures: search.found, missingTextures: [...search.wanted.values()] };
}
