import { add, cross, dot, normalise, subtract } from '../../../core/assets/geometry';
import type { Material, Matrix, Mesh, Vector } from '../../../core/assets/model';
import { plainMaterial } from '../../../core/formats/renderware/models/material';
import { range } from './noise';
import { type Colour, shade } from './paint';

export interface Corner {
  at: Vector;
  uv?: [number, number];
  colour?: Colour;
}

export const SUN: Vector = normalise([-0.45, -0.8, -0.4]);

export const textured = (name: string): Material => ({ ...plainMaterial(), texture: { name, sampler: 0x1106 } });
export const coloured = (colour: Colour): Material => plainMaterial([...colour, 255].slice(0, 4));
export const sunlight = (normal: Vector): number => 0.6 + 0.48 * Math.max(0, -dot(normal, SUN));

/** A matrix that turns about Y by `angle`, scales, and moves to `at`. */
export function placed(at: Vector, angle = 0, scale = 1): Matrix {
  const [sin, cos] = [Math.sin(angle) * scale, Math.cos(angle) * scale];
  return [cos, 0, -sin, 0, 0, scale, 0, 0, sin, 0, cos, 0, ...at, 1];
}

/** Collects flat faces. With `baked` their light goes into the vertex colours, as on the game's scenery. */
export class MeshBuilder {
  private readonly lists = new Map<Material, number[]>();
  private readonly arrays: Record<'positions' | 'normals' | 'colours' | 'uvs', number[]> = {
    positions: [],
    normals: [],
    colours: [],
    uvs: [],
  };

  constructor(private readonly lighting: 'baked' | 'lit' | 'none' = 'baked') {}

  /** A convex polygon, counter-clockwise as seen from its front. */
  face(material: Material, corners: Corner[]): this {
    const { positions, normals, colours, uvs } = this.arrays;
    const first = positions.length / 3;
    const normal = normalise(
      cross(subtract(corners[2].at, corners[0].at), subtract((corners[3] ?? corners[0]).at, corners[1].at)),
    );
    const light = { baked: sunlight(normal), lit: 0.42, none: 1 }[this.lighting];
    for (const { at, uv = [0, 0], colour = [255, 255, 255] } of corners) {
      positions.push(...at);
      normals.push(...normal);
      colours.push(...shade(colour, light), 255);
      uvs.push(...uv);
    }
    const list = this.lists.get(material) ?? [];
    for (let corner = 2; corner < corners.length; corner++) list.push(first, first + corner - 1, first + corner);
    this.lists.set(material, list);
    return this;
  }

  /** Joins each row of corners to the next. Rows run left to right as seen from the front, lowest first. */
  sheet(material: Material, rows: Corner[][]): this {
    for (const [index, upper] of rows.slice(1).entries()) {
      const lower = rows[index];
      for (let at = 1; at < upper.length; at++)
        this.face(material, [lower[at - 1], lower[at], upper[at], upper[at - 1]]);
    }
    return this;
  }

  /** Adds a shape made by spinning `outline`, lowest point first, about the vertical line through `centre`. */
  turn(material: Material, centre: Vector, outline: [radius: number, height: number][], sides = 12): this {
    const corner = (radius: number, height: number, angle: number): Corner => ({
      at: add(centre, [radius * Math.sin(angle), height, radius * Math.cos(angle)]),
    });
    return this.sheet(
      material,
      outline.map(([radius, height]) =>
        range(sides + 1, (side) => corner(radius, height, ((side + 0.5) / sides) * 2 * Math.PI)),
      ),
    );
  }

  box(material: Material, [x, y, z]: Vector, [width, height, depth]: Vector): this {
    const ring = (size: number, level: number): Corner[] =>
      [
        [-1, 1],
        [1, 1],
        [1, -1],
        [-1, -1],
        [-1, 1],
      ].map(([right, front]) => ({
        at: [x + (right * width * size) / 2, y + (level * height) / 2, z + (front * depth * size) / 2],
      }));
    const [bottom, top] = [ring(1, -1), ring(1, 1)];
    return this.sheet(material, [bottom, top])
      .face(material, top.slice(0, 4))
      .face(material, bottom.slice(0, 4).reverse());
  }

  finish(partId?: number): Mesh {
    const { positions, normals, colours, uvs } = this.arrays;
    const lists = [...this.lists.values()];
    const materials = [...this.lists.keys()];
    return {
      positions: Float32Array.from(positions),
      normals: this.lighting === 'lit' ? Float32Array.from(normals) : undefined,
      colours: Uint8Array.from(colours),
      uvs: materials.some(({ texture }) => texture) ? [Float32Array.from(uvs)] : [],
      indices: Uint16Array.from(lists.flat()),
      parts: lists.map(({ length }, material) => ({
        material,
        start: lists.slice(0, material).flat().length,
        count: length,
      })),
      materials,
      isLit: this.lighting === 'lit',
      isTinted: true,
      morphTargets: [],
      morphSteps: [],
      userData: partId === undefined ? [] : [{ name: '0.tv_part_id', values: [partId] }],
    };
  }
}
