import type { FileRef } from '../../../core/assets/address';
import type { Loader } from '../../../core/compose/loader';
import { CAR_COLOURS, type CarFiles, wheelDirtOf } from '../assets/car';

const DIRT = /\/(dirt|earth|grime|sand)(body|[a-z]{2,3}wheel)\.png$/i;

/** A car's other paints, and the pictures of dirt that the game lays over it. */
export async function findCarFiles({ path, name }: FileRef, { lookup, used }: Loader): Promise<CarFiles> {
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
    const wheel = wheels.find(({ part }) => part === wheelDirtOf(name)) ?? wheels.at(0);
    const body = own.find(({ part }) => part === 'body');
    return body ? { name: kind, body: body.file, wheel: wheel?.file } : [];
  });
  // Recording these files as used makes the car panel refresh when one of them is replaced.
  for (const offered of [...paints, ...dirts.flatMap(({ body, wheel }) => [body, wheel])])
    used.add(offered?.revision ?? 0);
  return { kind: 'car', paints, dirts };
}
