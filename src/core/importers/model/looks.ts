// Works out which of a model's materials each material of a GLB stands for. Blender keeps only their names.
import { type Material, type Mesh } from '../../assets/model';
import { sameName } from '../../assets/names';
import { tintOf } from '../../assets/surface';
import type { EditedModel, EditedPart } from './edited-model';
import type { GlbLook } from './read-glb';
import type { MaterialChoice, Surface } from './shape';
import { storedChoice } from './shape-glb';

/** What can be seen of a material in any program. An empty name stands for no texture. */
export interface Look {
  texture: string;
  colour: number[];
}

export const WHITE = [255, 255, 255, 255];
export const isWhite = (colour: number[]): boolean => colour.every((value) => value === 255);

/** Blender adds `.001` to a name that is taken. */
export const withoutTwinNumber = (name: string): string => name.replace(/(\.\d{3,})+$/, '');

const lookOf = (mesh: Mesh, material: Material): Look => ({
  texture: material.texture?.name ?? '',
  colour: tintOf(mesh, material, false).map((value) => Math.round(value * 255)),
});

export const ownLook = ({ mesh }: Pick<EditedPart, 'mesh'>, slot: number): Look => lookOf(mesh, mesh.materials[slot]);

const colourDistance = (a: Look, b: Look): number =>
  Math.max(...a.colour.map((value, at) => Math.abs(value - b.colour[at])));

/** The fields of `look` that differ from `old`. */
export const differences = (look: Look, old: Look): Partial<Look> => ({
  ...(!sameName(look.texture, old.texture) && { texture: look.texture }),
  ...(colourDistance(look, old) > 0 && { colour: look.colour }),
});

const isSameLook = (a: Look, b: Look): boolean => Object.keys(differences(a, b)).length === 0;

/** Reads the looks of one GLB against one model. */
export class Looks {
  /** The names of the model's textures as it spells them, by lower-case name. */
  private readonly textures = new Map<string, string>();
  private readonly duals = new Set<string>();
  private readonly slots: (Look & { part: EditedPart; slot: number })[];

  constructor(private readonly model: EditedModel) {
    this.slots = model.parts.flatMap((part) =>
      part.mesh.materials.map((_, slot) => ({ ...ownLook(part, slot), part, slot })),
    );
    for (const { texture, part, slot } of this.slots) {
      if (texture) this.textures.set(texture.toLowerCase(), texture);
      if (part.mesh.materials[slot].dual) this.duals.add(texture.toLowerCase());
    }
  }

  uses(texture: string): boolean {
    return this.textures.has(texture.toLowerCase());
  }

  /** Save GLB shows a second layer as a copy of the surface, which is no part of the model. */
  isOverlay({ name }: GlbLook): boolean {
    const plain = withoutTwinNumber(name);
    return this.duals.size > 0 && plain.endsWith(' layer') && !this.uses(plain);
  }

  /** Save GLB may also paint a second layer into a copy of the texture, as `road with dirt`. This gives `road`. */
  bakedInto({ name, image }: GlbLook): string | undefined {
    const own = withoutTwinNumber(image?.name || name).toLowerCase();
    const under = this.uses(own) ? undefined : [...this.duals].find((texture) => own.startsWith(`${texture} with `));
    return under && this.textures.get(under);
  }

  read(look: GlbLook): Look {
    const { name, image, colour } = look;
    const own = image?.name || name;
    const bare = withoutTwinNumber(withoutTwinNumber(own).replace(/\.(png|jpe?g|tga|bmp|dds|tiff?)$/i, ''));
    // Blender names a picture without what follows its last dot.
    const names = [
      own,
      withoutTwinNumber(own),
      bare,
      ...(image && withoutTwinNumber(name).startsWith(`${bare}.`) ? [withoutTwinNumber(name)] : []),
    ];
    const old = this.bakedInto(look) ?? names.map((other) => this.textures.get(other.toLowerCase())).find(Boolean);
    // A material has no picture where the texture was missing or turned off, but it still has that texture's name.
    return { colour, texture: old ?? (image ? bare || 'texture' : (storedChoice(look)?.texture ?? '')) };
  }

  /**
   * Chooses a material for each surface of a part. `corners` says where each triangle was in the old mesh. A material of the
   * part is kept wherever one fits, so that its effects survive, and `changed` has the new looks of those.
   */
  choose(
    part: EditedPart,
    surfaces: Surface<GlbLook>[],
    corners: Int32Array[],
  ): { choices: MaterialChoice[]; changed: Map<number, Look> } {
    const oldSlots = slotsOfTriangles(part.mesh);
    const wishes = surfaces.map(({ look: source }, index) => {
      const [look, stored] = [this.read(source), storedChoice(source)];
      const votes = new Map<number, number>();
      for (const corner of corners[index]) {
        const slot = oldSlots[Math.floor(corner / 3)];
        if (corner >= 0) votes.set(slot, (votes.get(slot) ?? 0) + 1);
      }
      const owner = stored?.part === undefined ? part : this.model.find(stored.part);
      const named = this.slots.find((other) => other.part === owner && other.slot === stored?.slot);
      return { look, stored, like: stored ? named : this.likeliest(part, look, votes) };
    });
    // A slot goes first to a surface that leaves it as it is.
    const claimed = new Map<number, Look>();
    for (const { look, like } of wishes)
      if (like?.part === part && isSameLook(look, like)) claimed.set(like.slot, look);
    const changed = new Map<number, Look>();
    const choices = wishes.map(({ look, stored, like }): MaterialChoice => {
      if (!like) return differences(look, { texture: '', colour: WHITE });
      const { slot } = like;
      if (like.part !== part) return { part: like.part.name, slot, ...differences(look, like) };
      if (!claimed.has(slot) && !(stored?.colour ?? stored?.texture)) {
        claimed.set(slot, look);
        changed.set(slot, look);
      }
      const holder = claimed.get(slot);
      return holder && isSameLook(look, holder) ? { slot } : { slot, ...differences(look, like) };
    });
    return { choices, changed };
  }

  /** The old material that is most like `look`, or else the one that most of its triangles had. */
  private likeliest(part: EditedPart, look: Look, votes: Map<number, number>) {
    let [best, most]: [Looks['slots'][number] | undefined, number] = [undefined, 0];
    for (const other of this.slots) {
      const isOwn = other.part === part;
      const share = isOwn ? 1 - 1 / (1 + (votes.get(other.slot) ?? 0)) : 0;
      const isAlike = isSameLook(look, other);
      const hasTexture = look.texture !== '' && sameName(look.texture, other.texture);
      if (!isAlike && !hasTexture && share === 0) continue;
      const rank = isOwn ? (isAlike ? 4 : 2) + Number(hasTexture) : Number(isAlike);
      const score = 1 + rank * 2 + share + (255 - colourDistance(look, other)) / 1e12;
      if (score > most) [best, most] = [other, score];
    }
    return best;
  }
}

export function slotsOfTriangles({ indices, parts }: Mesh): Uint32Array {
  const slots = new Uint32Array(indices.length / 3);
  for (const { material, start, count } of parts) slots.fill(material, start / 3, (start + count) / 3);
  return slots;
}

export const textureNamesOf = ({ parts }: EditedModel): string[] =>
  parts.flatMap(({ mesh }) => mesh.materials.flatMap(({ texture }) => texture?.name ?? []));
