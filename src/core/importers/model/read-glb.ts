// The objects of a GLB, as triangles in the game's colour space.
import { type Accessor, type Material, type Mesh, type Node, Primitive, type Texture } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import type { Bytes } from '../../assets/address';
import { ARRANGING_FRAME } from '../../assets/arrangement';
import { multiply } from '../../assets/geometry';
import { type Floats, IDENTITY, type Matrix } from '../../assets/model';
import { gather } from '../../exporters/mesh-arrays';
import { checkLimit } from '../../formats/binary/limits';
import { damagedGlb, openGlb } from './open-glb';
import type { Surface } from './shape';

/** A material as the GLB has it. */
export interface GlbLook {
  name: string;
  /** RGBA from 0 to 255, in the game's gamma space. */
  colour: number[];
  image?: { name: string; bytes: Bytes };
  extras: Record<string, unknown>;
}

export interface GlbObject {
  /** Unique within the file. */
  name: string;
  /** The names of the objects above it, the nearest first. */
  ancestors: string[];
  /** The same for all the objects under one top node. */
  root: number;
  /** From its own space, which its surfaces are in, to the scene's. */
  matrix: Matrix;
  surfaces: Surface<GlbLook>[];
}

const toGamma = (value: number): number => (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);

/** glTF's colours are linear, except for alpha. */
const toGameChannel = (value: number, at: number): number =>
  Math.round(255 * Math.min(1, Math.max(0, at % 4 === 3 ? value : toGamma(value))));

/** Any number of a file's nodes and materials may share one thing, so what is made from it is made once. */
function once<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    const value = made.get(key) ?? make(key);
    made.set(key, value);
    return value;
  };
}

const imageOf = once((texture: Texture): GlbLook['image'] => {
  const bytes = texture.getImage();
  return bytes ? { name: String(texture.getName()), bytes: new Uint8Array(bytes) } : undefined;
});

function lookOf(material: Material | null): GlbLook {
  const texture = material?.getBaseColorTexture();
  const colour = (material?.getBaseColorFactor() ?? [1, 1, 1, 1]).map(toGameChannel);
  if (material?.getAlphaMode() === 'OPAQUE') colour[3] = 255;
  return {
    name: String(material?.getName() ?? ''),
    colour,
    image: texture ? imageOf(texture) : undefined,
    extras: material?.getExtras() ?? {},
  };
}

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** The primitives that have at least one triangle. Points and lines have none. */
const facedIn = once((mesh: Mesh) =>
  mesh.listPrimitives().filter((primitive) => {
    const positions = primitive.getAttribute('POSITION');
    const hasFaces = [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(primitive.getMode());
    return hasFaces && positions && (primitive.getIndices() ?? positions).getCount() >= 3;
  }),
);

/** The vertex of each corner. */
function cornersOf(primitive: Primitive): Uint32Array {
  const vertexCount = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const order = primitive.getIndices()?.getArray() ?? new Uint32Array(vertexCount).map((_, at) => at);
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Uint32Array.from(order.subarray(0, order.length - (order.length % 3)));
  const isFan = mode === TRIANGLE_FAN;
  const corners = new Uint32Array((order.length - 2) * 3);
  for (let at = 0; at < corners.length / 3; at++)
    corners.set(
      isFan
        ? [order[0], order[at + 1], order[at + 2]]
        : [order[at], order[at + 1 + (at % 2)], order[at + 2 - (at % 2)]],
      at * 3,
    );
  return corners;
}

/** The values of these corners. Three channels of colour get a fourth of 1. */
function floatsOf(accessor: Accessor, width: number, corners: Uint32Array): Floats {
  const array = accessor.getArray();
  if (array instanceof Float32Array && accessor.getElementSize() === width) return gather(array, width, corners);
  const values = new Float32Array(corners.length * width).fill(1);
  for (const [at, vertex] of corners.entries()) values.set(accessor.getElement(vertex, []).slice(0, width), at * width);
  return values;
}

/** The game has no such transform, which is what Blender's Mapping node becomes, so it is applied to the UVs. */
function mapped(uvs: Floats, transform: Transform): Floats {
  const [[left, top], [across, down], angle] = [transform.getOffset(), transform.getScale(), transform.getRotation()];
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  return uvs.map((_, at) => {
    const [u, v] = [uvs[at - (at % 2)] * across, uvs[at | 1] * down];
    return at % 2 === 0 ? left + cosine * u + sine * v : top - sine * u + cosine * v;
  });
}

const notANumber = (object: string, what: string): Error =>
  new Error(`${object} has ${what} that is not a number (NaN). Mend or delete that in the program that made it.`);

function surfaceOf(primitive: Primitive, corners: Uint32Array, look: GlbLook, object: string): Surface<GlbLook> {
  const highest = corners.reduce((most, vertex) => Math.max(most, vertex), 0);
  function read(accessor: Accessor | null, width: number, what: string): Floats | undefined {
    if (!accessor) return undefined;
    if (highest >= accessor.getCount()) throw damagedGlb(`a triangle of ${object} names a vertex that is not there`);
    const values = floatsOf(accessor, width, corners);
    if (!values.every(Number.isFinite)) throw notANumber(object, what);
    return values;
  }
  const none = (): Floats => new Float32Array(corners.length * 3);
  const uvs = [0, 1, 2, 3, 4, 5, 6, 7].flatMap(
    (set) => read(primitive.getAttribute(`TEXCOORD_${set}`), 2, 'a UV') ?? [],
  );
  // The game lays a material's texture by the first UV set.
  const info = primitive.getMaterial()?.getBaseColorTextureInfo();
  uvs.unshift(...uvs.splice(info?.getTexCoord() ?? 0, 1));
  const transform = info?.getExtension<Transform>('KHR_texture_transform');
  if (transform && uvs.length > 0) uvs[0] = mapped(uvs[0], transform);
  const colours = primitive.getAttribute('COLOR_0') ?? primitive.getAttribute('_PRELIGHT');
  return {
    look,
    positions: read(primitive.getAttribute('POSITION'), 3, 'a vertex') ?? none(),
    normals: read(primitive.getAttribute('NORMAL'), 3, 'a normal'),
    colours: read(colours, 4, 'a vertex colour')?.map(toGameChannel),
    uvs,
    moves: primitive.listTargets().map((target) => read(target.getAttribute('POSITION'), 3, 'a shape key') ?? none()),
  };
}

/** The objects that have triangles, from all of the file's scenes. */
export async function readGlb(file: Bytes): Promise<GlbObject[]> {
  const root = (await openGlb(file)).getRoot();
  const [objects, looks, seen] = [[] as GlbObject[], new Map<Material | null, GlbLook>(), new Set<Node>()];
  const [taken, twins] = [new Set<string>(), new Map<string, number>()];
  let [triangles, shapeKeyBytes] = [0, 0];

  /** Objects of one name are told apart as Blender does it. */
  function claim(wanted: string): string {
    let name = wanted;
    while (taken.has(name)) {
      twins.set(wanted, (twins.get(wanted) ?? 0) + 1);
      name = `${wanted}.${String(twins.get(wanted)).padStart(3, '0')}`;
    }
    taken.add(name);
    return name;
  }

  function visit(node: Node, above: Pick<GlbObject, 'ancestors' | 'root' | 'matrix'>): void {
    if (seen.has(node)) return;
    seen.add(node);
    // The frames by which the viewer stood the model upright are no change to it.
    const isArranging = !node.getMesh() && node.getName().startsWith(ARRANGING_FRAME);
    checkLimit('nesting depth', above.ancestors.length / 2);
    const [own, matrix] = [
      String(node.getName() || 'Object'),
      isArranging ? above.matrix : multiply(above.matrix, node.getMatrix()),
    ];
    const mesh = node.getMesh();
    const surfaces = (mesh ? facedIn(mesh) : []).map((primitive) => {
      const [material, corners] = [primitive.getMaterial(), cornersOf(primitive)];
      checkLimit('triangles in a GLB', (triangles += corners.length / 3));
      checkLimit('unpacked bytes', (shapeKeyBytes += primitive.listTargets().length * corners.length * 12));
      const look = looks.get(material) ?? lookOf(material);
      looks.set(material, look);
      return surfaceOf(primitive, corners, look, own);
    });
    if (surfaces.length > 0 && !matrix.every(Number.isFinite)) throw notANumber(own, 'a location, rotation or scale');
    if (surfaces.length > 0) objects.push({ ...above, name: claim(own), matrix, surfaces });
    for (const child of node.listChildren()) visit(child, { ...above, ancestors: [own, ...above.ancestors], matrix });
  }

  const scenes = root.listScenes();
  const tops =
    scenes.length > 0
      ? scenes.flatMap((scene) => scene.listChildren())
      : root.listNodes().filter((node) => !node.getParentNode());
  for (const [index, top] of tops.entries()) visit(top, { ancestors: [], root: index, matrix: IDENTITY });
  return objects;
}
