import type { Mesh, Vector } from '../../../core/assets/model';
import { HALF_WIDTH } from './circuit';
import { type Corner, coloured, MeshBuilder, textured } from './mesh-builder';
import { range } from './noise';
import { INK, ORANGE, WHITE } from './paint';

const ORIGIN: Vector = [0, 0, 0];

export function palm(): Mesh {
  const builder = new MeshBuilder().turn(
    coloured([160, 118, 78]),
    ORIGIN,
    [
      [0.24, 0],
      [0.15, 0.7],
      [0.1, 3.1],
    ],
    6,
  );
  const frond = textured('Frond');
  for (const angle of range(8, (leaf) => (leaf / 8) * 2 * Math.PI)) {
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    const rows = range(5, (step) =>
      [0, 1].map((u): Corner => {
        const [out, side] = [step * 0.48, 0.5 - u];
        return {
          at: [
            out * sin + side * cos,
            3.05 + out * (0.75 + 0.15 * Math.sin(angle * 3)) - out * out * 0.55,
            out * cos - side * sin,
          ],
          uv: [u, step / 4],
        };
      }),
    );
    builder.sheet(frond, rows).sheet(frond, rows.toReversed());
  }
  return builder.finish();
}

export function lighthouse(): Mesh {
  const builder = new MeshBuilder();
  const [red, white, dark] = [[226, 62, 52], WHITE, [60, 66, 80]].map(coloured);
  for (const band of range(5, (index) => index)) {
    builder.turn(band % 2 ? red : white, ORIGIN, [
      [1.4 - band * 0.12, band * 1.5 - 1.5],
      [1.28 - band * 0.12, band * 1.5],
    ]);
  }
  return builder
    .turn(dark, ORIGIN, [
      [0.8, 6],
      [1.25, 6.15],
      [1.25, 6.35],
      [0, 6.35],
    ])
    .turn(coloured([255, 226, 130]), ORIGIN, [
      [0.62, 6.35],
      [0.62, 7.3],
    ])
    .turn(red, ORIGIN, [
      [0.6, 7.3],
      [0.95, 7.3],
      [0, 8.3],
    ])
    .finish();
}

export function gantry(): Mesh {
  const builder = new MeshBuilder();
  const [steel, banner, reach] = [coloured(WHITE), textured('Banner'), HALF_WIDTH + 0.7];
  for (const side of [1, -1]) {
    const row = (y: number, v: number): Corner[] =>
      [0, 1].map((u) => ({ at: [side * reach * (2 * u - 1), y, side * 0.11], uv: [u, v] }));
    builder.box(steel, [side * reach, 1.3, 0], [0.22, 3.2, 0.26]).sheet(banner, [row(2.1, 1), row(2.8, 0)]);
  }
  return builder.box(steel, [0, 2.85, 0], [reach * 2, 0.1, 0.26]).finish();
}

export const cone = (): Mesh =>
  new MeshBuilder()
    .box(coloured(INK), [0, 0.015, 0], [0.3, 0.03, 0.3])
    .turn(coloured(ORANGE), ORIGIN, [
      [0.12, 0.03],
      [0.08, 0.17],
    ])
    .turn(coloured(WHITE), ORIGIN, [
      [0.08, 0.17],
      [0.05, 0.27],
    ])
    .turn(coloured(ORANGE), ORIGIN, [
      [0.05, 0.27],
      [0, 0.42],
    ])
    .finish();

export const balloon = (): Mesh =>
  new MeshBuilder()
    .turn(coloured(ORANGE), ORIGIN, [
      [0.3, 0.9],
      [1.3, 2.2],
    ])
    .turn(coloured(WHITE), ORIGIN, [
      [1.3, 2.2],
      [1.6, 3],
      [1.5, 3.5],
    ])
    .turn(coloured(ORANGE), ORIGIN, [
      [1.5, 3.5],
      [1, 4.2],
      [0, 4.5],
    ])
    .box(coloured([160, 118, 78]), [0, 0.3, 0], [0.5, 0.45, 0.5])
    .finish();

const around = <Item>(make: (sin: number, cos: number, share: number) => Item): Item[] =>
  range(49, (step) => make(Math.sin((step / 24) * Math.PI), Math.cos((step / 24) * Math.PI), step / 48));

export function sea(): Mesh {
  const ring = (radius: number): Corner[] =>
    around((sin, cos) => ({
      at: [sin * radius * 1.15, 0, cos * radius],
      uv: [(sin * radius) / 12, (cos * radius) / 14],
    }));
  return new MeshBuilder('none').sheet({ ...textured('Sea'), uvAnimations: ['Tide'] }, [ring(54), ring(20)]).finish();
}

export function sky(): Mesh {
  const ring = (angle: number): Corner[] =>
    around((sin, cos, u) => ({
      at: [-sin * Math.cos(angle) * 50, Math.sin(angle) * 50, cos * Math.cos(angle) * 50],
      uv: [u * 2, Math.min(0.99, 1.01 - angle / (Math.PI / 2))],
    }));
  return new MeshBuilder('none')
    .sheet(
      textured('Clouds'),
      [-1, 0, 0.15, 0.3, 0.5, 0.75, 1].map((share) => ring((share * Math.PI) / 2)),
    )
    .finish();
}
