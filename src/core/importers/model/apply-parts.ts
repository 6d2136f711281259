// Writes parts into a DFF. Each atomic gets its shape, then its position, then its materials' colours and textures.
import * as v from 'valibot';
import type { Bytes } from '../../assets/address';
import { problemsOf } from '../../assets/asset';
import { determinant, positionOf } from '../../assets/geometry';
import { groupBy } from '../../assets/group-by';
import { IDENTITY, type Matrix, type Mesh } from '../../assets/model';
import { sameName } from '../../assets/names';
import { toProblem } from '../../assets/problem';
import type { EditedFile, Part, Skip } from '../../compose/part-editor';
import type { ChunkNode } from '../../formats/renderware/chunk-tree';
import { ClumpEdit } from '../../formats/renderware/models/clump-edit';
import { MOST_VERTICES, tinted, transformed, withMesh } from '../../formats/renderware/models/geometry-edit';
import {
  materialsOf,
  plainMaterialLike,
  withColour,
  withMaterials,
  withTexture,
} from '../../formats/renderware/models/material-edit';
import { type EditedModel, type EditedPart, modelOf } from './edited-model';
import { isWhite, ownLook, WHITE } from './looks';
import { COLOUR, MODEL_KINDS, POSITION, SHAPE, splitMaterialName } from './model-part';
import { reshape } from './reshape';
import { type MaterialChoice, triangleCount, withoutTranslation } from './shape';
import { colourValue, readShape, textureNameValue } from './shape-glb';

/** No track is a thousandth of this across, and products of such numbers still fit into 32 bits. */
export const FARTHEST = 1e9;

const matrixValue = v.pipe(
  v.array(v.pipe(v.number(), v.minValue(-FARTHEST), v.maxValue(FARTHEST))),
  v.length(16),
  v.check((matrix) => determinant(matrix) !== 0),
);

function checked<Value>(schema: v.GenericSchema<Value>, value: unknown, expected: string): Value {
  if (v.is(schema, value)) return value;
  throw new Error(`Its value must be ${expected}.`);
}

export const positionValue = ({ value }: Part): Matrix =>
  checked(matrixValue, value, 'a matrix of 16 numbers that does not flatten the part');

export const tooManyVertices = (name: string, count: number, why: string): Error =>
  new Error(
    `${name} would have ${count.toLocaleString('en')} vertices, and the game allows ${MOST_VERTICES.toLocaleString('en')} ${why}. ` +
      'Reduce it, as with Blender’s Decimate modifier. Smooth shading needs fewer vertices than flat.',
  );

/** One atomic while it is changed. It has several geometries only if its shape had to be split. */
class AtomicEdit {
  private geometries: { chunk: ChunkNode; mesh: Mesh }[];
  private materials: ChunkNode[];
  private isTinted: boolean;

  constructor(
    private readonly part: EditedPart,
    private readonly model: EditedModel,
    /** The file as it was, which materials are copied from. */
    private readonly original: ClumpEdit,
    private readonly clumps: ClumpEdit,
  ) {
    const chunk = clumps.geometryOf(part.index);
    this.geometries = [{ chunk, mesh: part.mesh }];
    this.materials = materialsOf(chunk);
    this.isTinted = part.mesh.isTinted;
  }

  /** It throws before it changes anything. */
  async apply(change: Part): Promise<void> {
    if (change.kind === SHAPE) return this.setShape(change);
    if (change.kind === POSITION) return this.move(positionValue(change));
    const slot = splitMaterialName(change.name)?.slot ?? -1;
    if (!this.materials[slot]) throw new Error(`${this.part.name} has no such material.`);
    const isOld = slot < this.part.mesh.materials.length;
    const old = isOld ? ownLook(this.part, slot) : undefined;
    if (change.kind === COLOUR) {
      const colour = checked(colourValue, change.value, 'four whole numbers from 0 to 255');
      if (String(colour) !== String(old?.colour)) this.setColour(slot, colour);
    } else {
      const name = checked(textureNameValue, change.value, 'a name of at most 31 Latin-1 letters');
      if (!old || !sameName(name, old.texture)) this.materials[slot] = withTexture(this.materials[slot], name);
    }
  }

  finish(): void {
    for (const [nth, { chunk }] of this.geometries.entries()) {
      const geometry = withMaterials(this.isTinted === this.part.mesh.isTinted ? chunk : tinted(chunk), this.materials);
      if (nth === 0) this.clumps.setGeometry(this.part.index, geometry);
      else this.clumps.addBeside(this.part.index, geometry);
    }
  }

  /** A geometry that is not tinted ignores its materials' colours. Once it is, the others must be white to look as they did. */
  private setColour(slot: number, colour: number[]): void {
    if (!this.isTinted && isWhite(colour)) return;
    if (!this.isTinted) this.materials = this.materials.map((material) => withColour(material, WHITE));
    this.isTinted = true;
    this.materials[slot] = withColour(this.materials[slot], colour);
  }

  private async setShape({ value, content }: Part): Promise<void> {
    const { name, mesh, isNeeded, mostTriangles = Infinity } = this.part;
    if (!content) checked(v.object({ isDeleted: v.literal(true) }), value, '{ "isDeleted": true }');
    const shape = content ? await readShape(content) : [];
    const triangles = triangleCount(shape);
    if (triangles === 0 && isNeeded) throw new Error(`The game needs ${name}, so it cannot be deleted.`);
    if (triangles === 0 && mesh.indices.length === 0) return;
    if (triangles > mostTriangles)
      throw new Error(
        `${name} would have ${triangles.toLocaleString('en')} triangles, and the game allows it ${mostTriangles.toLocaleString('en')}. Reduce it.`,
      );

    const added = new Map<string, { slot: number; material: ChunkNode; colour: number[] }>();
    const slotOf = (choice: MaterialChoice): number => {
      const { part, slot = -1, texture, colour } = choice;
      if (this.materials[slot] && [part, texture, colour].every((field) => field === undefined)) return slot;
      const key = JSON.stringify([part, slot, texture, colour]);
      const entry = added.get(key) ?? { slot: this.materials.length + added.size, ...this.materialFor(choice) };
      added.set(key, entry);
      return entry.slot;
    };
    const { meshes, vertexCount } = reshape(
      mesh,
      shape.map((surface) => ({ ...surface, look: slotOf(surface.look) })),
    );
    if (meshes.length > 1 && this.model.isAssembly)
      throw tooManyVertices(name, vertexCount, 'in one part of this model');
    if (this.materials.length + added.size > MOST_VERTICES) throw new Error(`${name} would have too many materials.`);
    const [{ chunk }] = this.geometries;
    this.geometries = meshes.map((made) => ({ mesh: made.mesh, chunk: withMesh(chunk, made.mesh, made.sources) }));
    for (const { material } of added.values()) this.materials.push(material);
    for (const { slot, colour } of added.values()) this.setColour(slot, colour);
  }

  private materialFor({ part, slot, texture, colour }: MaterialChoice): { material: ChunkNode; colour: number[] } {
    const owner = part === undefined ? this.part : this.model.find(part);
    const like = owner && slot !== undefined ? materialsOf(this.original.geometryOf(owner.index)).at(slot) : undefined;
    const material = like ?? plainMaterialLike(this.materials.at(0), this.geometries[0].chunk.stamp);
    return {
      material: texture === undefined ? { ...material } : withTexture(material, texture),
      colour: colour ?? (like && owner ? ownLook(owner, slot ?? 0).colour : WHITE),
    };
  }

  /** A wheel spins about its frame, so a frame that can move takes the translation. The rest goes into the vertices. */
  private move(matrix: Matrix): void {
    const baked = this.part.hasOwnFrame ? withoutTranslation(matrix) : matrix;
    if (baked.some((value, at) => value !== IDENTITY[at]))
      this.geometries = this.geometries.map(({ chunk, mesh }) => ({ mesh, chunk: transformed(chunk, mesh, baked) }));
    if (this.part.hasOwnFrame) this.clumps.moveFrame(this.part.index, positionOf(matrix));
  }
}

export const isEmptyPart = ({ value, content }: Part): boolean => value === undefined && content === undefined;

/** The name of the model's part that a change is to. */
export const ownerOf = ({ kind, name }: Part): string =>
  kind === SHAPE || kind === POSITION ? name : (splitMaterialName(name)?.part ?? name);

export async function applyParts(file: EditedFile, changes: Part[], skip: Skip<Part>): Promise<Bytes> {
  const wanted = changes.filter((change) => !isEmptyPart(change));
  if (wanted.length === 0) return file.bytes;
  const model = modelOf(file);
  const [original, clumps] = [new ClumpEdit(file.bytes), new ClumpEdit(file.bytes)];
  const isDamaged = problemsOf(file.contents).some(({ kind, code }) => kind === 'damaged' && code !== 'not a number');
  if (isDamaged || clumps.atomicCount !== model.parts.length)
    throw new Error(`Some of ${file.name} cannot be read, so its parts cannot be changed.`);

  const byPart = groupBy(wanted, (change) =>
    MODEL_KINDS.includes(change.kind) ? model.find(ownerOf(change)) : undefined,
  );
  for (const change of byPart.get(undefined) ?? []) skip(change, `${file.name} has no such ${change.kind}.`);
  // The file's own order is kept to, so that the order of the changes makes no difference to the bytes.
  for (const part of model.parts) {
    const own = byPart.get(part);
    if (!own) continue;
    const edit = new AtomicEdit(part, model, original, clumps);
    for (const change of MODEL_KINDS.flatMap((wantedKind) => own.filter(({ kind }) => kind === wantedKind))) {
      try {
        await edit.apply(change);
      } catch (error) {
        skip(change, toProblem(error).message);
      }
    }
    edit.finish();
  }
  return clumps.finish();
}
