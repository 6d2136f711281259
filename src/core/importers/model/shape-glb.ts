// A changed shape is stored, and shared in a mod, as a GLB that holds that shape and nothing else of the model.
import { Document, Logger, WebIO } from '@gltf-transform/core';
import * as v from 'valibot';
import type { Bytes } from '../../assets/address';
import type { Floats, Indices, Matrix } from '../../assets/model';
import { toLinear } from '../../exporters/gltf-materials';
import { type GlbLook, readGlb } from './read-glb';
import { type MaterialChoice, pickCorners, type Shape, type Surface, weld } from './shape';

const byte = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(255));
export const colourValue = v.pipe(v.array(byte), v.length(4));
/** An empty name stands for no texture. */
export const textureNameValue = v.pipe(v.string(), v.regex(/^[\x20-\xff]{0,31}$/));

const materialChoice = v.object({
  part: v.optional(v.string()),
  slot: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  texture: v.optional(textureNameValue),
  colour: v.optional(colourValue),
});

/** What this module wrote into a material, if the GLB still has that. */
export function storedChoice({ extras }: GlbLook): MaterialChoice | undefined {
  const parsed = v.safeParse(materialChoice, extras.gameMaterial);
  return parsed.success ? parsed.output : undefined;
}

/** `name` and `colour` are for the programs that show the file. */
export interface ShownChoice {
  choice: MaterialChoice;
  name?: string;
  colour?: number[];
}

const toLinearChannel = (value: number, at: number): number => (at % 4 === 3 ? value / 255 : toLinear(value / 255));

export function writeShapes(
  objects: { name: string; matrix?: Matrix; surfaces: Surface<ShownChoice>[] }[],
): Promise<Bytes> {
  const document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  const [buffer, scene] = [document.createBuffer(), document.createScene()];
  const accessor = (type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4', array: Floats | Indices) =>
    document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  for (const { name, matrix, surfaces } of objects) {
    const mesh = document.createMesh(name);
    for (const surface of surfaces) {
      const { firsts, indices } = weld(surface);
      const { positions, normals, colours, uvs, moves, look } = pickCorners(surface, firsts);
      const [red, green, blue, alpha] = (look.colour ?? [255, 255, 255, 255]).map(toLinearChannel);
      const material = document
        .createMaterial(look.name)
        .setBaseColorFactor([red, green, blue, alpha])
        .setAlphaMode(alpha < 1 ? 'BLEND' : 'OPAQUE')
        .setMetallicFactor(0)
        .setExtras({ gameMaterial: look.choice });
      const primitive = document.createPrimitive().setMaterial(material).setIndices(accessor('SCALAR', indices));
      primitive.setAttribute('POSITION', accessor('VEC3', positions));
      if (normals) primitive.setAttribute('NORMAL', accessor('VEC3', normals));
      if (colours) primitive.setAttribute('COLOR_0', accessor('VEC4', colours.map(toLinearChannel)));
      for (const [set, values] of uvs.entries()) primitive.setAttribute(`TEXCOORD_${set}`, accessor('VEC2', values));
      for (const target of moves)
        primitive.addTarget(document.createPrimitiveTarget().setAttribute('POSITION', accessor('VEC3', target)));
      mesh.addPrimitive(primitive);
    }
    const node = document.createNode(name).setMesh(mesh);
    scene.addChild(matrix ? node.setMatrix(matrix as Parameters<typeof node.setMatrix>[0]) : node);
  }
  document.getRoot().setDefaultScene(scene);
  return new WebIO().writeBinary(document);
}

/** The content of a shape's part. */
export const writeShape = (shape: Shape): Promise<Bytes> =>
  writeShapes([{ name: 'shape', surfaces: shape.map((surface) => ({ ...surface, look: { choice: surface.look } })) }]);

export const readShape = async (content: Bytes): Promise<Shape> =>
  (await readGlb(content))
    .flatMap(({ surfaces }) => surfaces)
    .map((surface) => ({ ...surface, look: storedChoice(surface.look) ?? {} }));
