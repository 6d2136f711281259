import { IDENTITY, type Material, type Mesh, type ModelNode, type Vector } from '../../../core/assets/model';
import { writeClump } from '../../../core/formats/renderware/models/clump';
import { writePcDictionary } from '../../../core/formats/renderware/textures/pc-dictionary';
import { CAR_COLOURS } from '../assets/car';
import type { PizEntry } from '../formats/piz';
import { isInked } from './lettering';
import { type Corner, coloured, MeshBuilder, textured } from './mesh-builder';
import { hash } from './noise';
import { type Colour, INK, type Painting, paint, shade, WHITE } from './paint';

const PAINTS: Colour[] = [
  [222, 48, 44],
  [44, 124, 226],
  [96, 196, 84],
  [244, 190, 40],
  [240, 110, 180],
  [70, 72, 88],
];

/** A car's paint. It runs across the body from the right sill to the left, and along it from the tail to the nose. */
function livery(index: number): Painting {
  return paint(`Paint_${CAR_COLOURS[index]}`, 128, 128, (x, y) => {
    const fromMiddle = Math.abs(x - 63.5);
    if (isInked(String(index + 1), (x - 56.5) / 3, (y - 100) / 2)) return INK;
    if (Math.hypot(fromMiddle / 1.5, y - 104.5) < 9.5 || (fromMiddle > 3 && fromMiddle < 10)) return WHITE;
    return fromMiddle > 58 ? INK : shade(PAINTS[index], fromMiddle > 46 && fromMiddle < 49 ? 0.6 : 1);
  });
}

type Slice = [z: number, halfWidth: number, top: number];
const BODY: Slice[] = [
  [-0.52, 0.2, 0.22],
  [-0.47, 0.235, 0.255],
  [-0.2, 0.245, 0.26],
  [0.18, 0.24, 0.25],
  [0.42, 0.225, 0.215],
  [0.53, 0.17, 0.16],
];
const CABIN: Slice[] = [
  [-0.38, 0.17, 0.256],
  [-0.2, 0.16, 0.375],
  [0.04, 0.16, 0.38],
  [0.22, 0.18, 0.246],
];

function bodyRow([z, halfWidth, top]: Slice, dent: number): Corner[] {
  const outline = [
    [-0.9, 0.07],
    [-1, 0.12],
    [-1, top - 0.045],
    [-0.78, top],
    [0, top + 0.012],
    [0.78, top],
    [1, top - 0.045],
    [1, 0.12],
    [0.9, 0.07],
  ];
  return outline.map(([x, y], at) => {
    const crumple = Math.abs(z) > 0.3 ? dent * hash(at, z * 100) : 0;
    return {
      at: [x * halfWidth, y - crumple * 0.04, z - Math.sign(z) * crumple * 0.09],
      uv: [[0, 0.07, 0.18, 0.26, 0.5, 0.74, 0.82, 0.93, 1][at], (z + 0.54) / 1.08],
    };
  });
}

function bodywork(builder: MeshBuilder, skin: Material, slices: Slice[], dent = 0): MeshBuilder {
  const rows = slices.toReversed().map((slice) => bodyRow(slice, dent));
  const trim = coloured(INK);
  builder.sheet(skin, rows).sheet(
    trim,
    rows.map((row) => [row[8], row[0]]),
  );
  return builder.face(trim, rows[0].toReversed()).face(trim, rows[rows.length - 1]);
}

function cabin(builder: MeshBuilder, glass: Material, roof?: Material): MeshBuilder {
  const rows = CABIN.toReversed().map(([z, halfWidth, top]) =>
    [
      [-0.195, 0.245],
      [-halfWidth, top],
      [halfWidth, top],
      [0.195, 0.245],
    ].map(([x, y]): Corner => ({ at: [x, y + (roof ? 0.004 : 0), z], uv: [0.5 + x * 1.3, (z + 0.54) / 1.08] })),
  );
  return roof
    ? builder.sheet(
        roof,
        rows.slice(1, 3).map((row) => row.slice(1, 3)),
      )
    : builder.sheet(glass, rows);
}

const wheel = (id: number): Mesh =>
  new MeshBuilder('lit')
    .turn(
      coloured([44, 45, 52]),
      [0, 0, 0],
      [
        [0, -0.045],
        [0.085, -0.045],
        [0.102, -0.03],
        [0.102, 0.03],
        [0.085, 0.045],
        [0.06, 0.045],
      ],
      16,
    )
    .turn(
      coloured([226, 228, 234]),
      [0, 0, 0],
      [
        [0.06, 0.045],
        [0.045, 0.032],
        [0, 0.05],
      ],
      16,
    )
    .finish(id);

function pieces(skin: Material): Pick<ModelNode, 'matrix' | 'mesh'>[] {
  const part = (): MeshBuilder => new MeshBuilder('lit');
  const pair = (builder: MeshBuilder, colour: Colour, [x, y, z]: Vector, size: Vector): MeshBuilder =>
    builder.box(coloured(colour), [x, y, z], size).box(coloured(colour), [-x, y, z], size);
  const front = pair(
    bodywork(part(), skin, BODY.slice(3)),
    [255, 244, 190],
    [0.115, 0.125, 0.53],
    [0.075, 0.035, 0.016],
  );
  const rear = pair(bodywork(part(), skin, BODY.slice(0, 3)), [255, 60, 40], [0.13, 0.17, -0.52], [0.09, 0.03, 0.016]);
  pair(rear, INK, [0.14, 0.29, -0.46], [0.014, 0.09, 0.05]).box(coloured(WHITE), [0, 0.34, -0.475], [0.46, 0.014, 0.1]);
  const shell = [
    front.finish(37),
    bodywork(part(), skin, BODY.slice(3), 1).finish(38),
    cabin(bodywork(part(), skin, BODY.slice(2, 4)), skin, skin).finish(41),
    rear.finish(43),
    bodywork(part(), skin, BODY.slice(0, 3), 1).finish(44),
    cabin(part(), coloured([40, 66, 96, 235])).finish(76),
    cabin(part(), coloured([170, 190, 205, 170])).finish(77),
    bodywork(part(), skin, [BODY[0], BODY[2], BODY[5]]).finish(100),
    part()
      .box(coloured([255, 0, 255]), [0, 0.2, 0], [0.56, 0.4, 1.1])
      .finish(59),
  ];
  const wheels = [wheel(33), wheel(34)].flatMap((mesh, axle) =>
    [1, -1].map((side) => ({
      mesh,
      matrix: [0, -side, 0, 0, side, 0, 0, 0, 0, 0, 1, 0, side * 0.215, 0.102, axle ? -0.31 : 0.32, 1],
    })),
  );
  return [...shell.map((mesh) => ({ mesh, matrix: IDENTITY })), ...wheels];
}

export function carEntries(): PizEntry[] {
  const liveries = PAINTS.map((_, index) => livery(index));
  return [
    { name: 'PEBBLE.TXD', bytes: writePcDictionary(liveries) },
    ...liveries.map(({ name }, index) => ({ name: `PEBBLE${index}.DFF`, bytes: writeClump(pieces(textured(name))) })),
  ];
}
