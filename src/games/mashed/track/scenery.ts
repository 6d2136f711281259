import type { FileRef } from '../../../core/assets/address';
import { boundsOf, transformPoints, worldMatrices } from '../../../core/assets/geometry';
import { groupBy } from '../../../core/assets/group-by';
import { IDENTITY, type Matrix, type Model } from '../../../core/assets/model';
import type { Path } from '../../../core/assets/motion';
import { escapePattern } from '../../../core/assets/names';
import type { Placement } from '../../../core/assets/scene';
import { isPresent, type Presence } from '../../../core/assets/scene';
import { type Call, HELICOPTER_FUNCTIONS, HELICOPTER_SCRIPT } from '../assets/script';
import type { CallReport } from './call-report';
import type { CourseScript } from './course-script';
import { leafMatrices, leafModel } from './leaves';
import { type Pair, pairsOf } from './pairs';
import { objectMatrices, type PhysicsObject, physicsObjects } from './physics-objects';
import type { Source } from './props';
import type { RaceChanges } from './sequences';
import { slotOf } from './slots';
import { reasonLeftOut } from './track-code';
import type { Spot, TrackCode } from './track-code-table';

/** The longest side of anything that counts as a prop. For scale, a car is about 1 unit long. */
const LARGEST_PROP = 8;
const NO_CODE = 'The script leaves it to the track’s code, and no code that draws it is known.';

/** Whether a model is small and lies around the origin, as one does that the track's code copies to other places. */
function looksLikeTemplate(model: Model): boolean {
  const matrices = worldMatrices(model);
  const { min, max } = boundsOf(
    model.nodes.flatMap(({ mesh }, index) =>
      mesh ? Object.values(boundsOf(transformPoints(mesh.positions, matrices[index]))).flat() : [],
    ),
  );
  return min.every((low, axis) => max[axis] - low <= LARGEST_PROP && low <= 1 && max[axis] >= -1);
}

/** The game moves a whole clump by replacing the matrix of its root frame, so what the file has there is lost. */
const withRootFrame = (placement: Placement, matrix: Matrix): Placement => ({
  ...placement,
  model: { nodes: placement.model.nodes.map((node) => (node.parent < 0 ? { ...node, matrix } : { ...node })) },
});

function matrixOf([x, y, z, degrees]: Spot): Matrix {
  const [sine, cosine] = [Math.sin, Math.cos].map((ratio) => ratio((degrees * Math.PI) / 180));
  return [cosine, 0, -sine, 0, 0, 1, 0, 0, sine, 0, cosine, 0, x, y, z, 1];
}

function withPresence(placement: Placement, presence: Presence | undefined): Placement {
  if (!presence) return placement;
  const nodes = placement.model.nodes.map((node) => ({ ...node, isHidden: node.isHidden || !isPresent(presence) }));
  return { ...placement, presence, model: { nodes } };
}

/** Places a track's models as its script and its own code say, and tells the report which calls it used. */
export class Scenery {
  /** Which lists each array of instances was made from. */
  readonly sources = new Map<Matrix[], Source>();
  private readonly lists: Map<number, Call>;
  private readonly animations: Map<number, Call>;
  private readonly pairs: Map<number, Pair[]>;
  private readonly exclusions: Map<number, Call[]>;
  private readonly clumpAnimations: Map<number, Call>;

  constructor(
    private readonly script: CourseScript,
    private readonly code: TrackCode[],
    private readonly changes: RaceChanges,
    private readonly report: CallReport,
  ) {
    this.lists = script.slots('Mts_Filename');
    this.animations = script.slots('General_Anim_Filename');
    this.pairs = groupBy(pairsOf(script, code), ({ clump }) => clump);
    this.exclusions = groupBy(script.all('Clump_Exclude_From_World'), slotOf);
    this.clumpAnimations = new Map(script.all('SetClumpAnim').map((call) => [Number(call.values.at(-2)), call]));
  }

  async placeAll(): Promise<Placement[]> {
    const { script } = this;
    const worlds = [...script.all('World_Bsp_Filename').slice(-1), ...script.slots('Object_Bsp_Filename').values()];
    const skies = [...script.slots('Sky_Filename')].sort(([a], [b]) => a - b);
    const extraHelicopters = (await script.beside(HELICOPTER_SCRIPT))?.all('KTC_NewCopter') ?? [];
    const placed = await Promise.all([
      ...worlds.map((call) => this.placeWorld(call)),
      ...Array.from(script.slots('Clump_Filename'), ([slot, call]) => this.placeClump(slot, call)),
      ...this.code.flatMap(({ leaves }) => (leaves ? this.placeLeaves(leaves) : [])),
      ...physicsObjects(script).map((object) => this.placeObject(object)),
      ...skies.map(([, call]) => this.placeSky(call)),
      ...script.all(...HELICOPTER_FUNCTIONS).map((call) => this.placeHelicopter(call, true)),
      ...extraHelicopters.map((call) => this.placeHelicopter(call, false)),
    ]);
    return placed.flat();
  }

  private async load(
    call: Call | undefined,
    file: FileRef | undefined = this.script.fileOf(call, 0),
  ): Promise<Placement | undefined> {
    const model = file && (await this.script.modelOf(call, file));
    return file && model && { name: file.name, path: file.path, model };
  }

  /** The calls that name the lists in these slots. A slot that is given twice counts once. */
  private listsIn(slots: number[]): (Call | undefined)[] {
    return Array.from(new Set(slots), (slot) => this.lists.get(slot));
  }

  private async matricesIn(slots: number[]): Promise<Matrix[]> {
    const lists = this.listsIn(slots).map((call) => this.script.matricesOf(call));
    return (await Promise.all(lists)).flat();
  }

  /** Marks a list as drawn, with the call that pairs it, unless the list is absent or empty. */
  private async markListDrawn(slot: number, pairing?: Call): Promise<void> {
    if ((await this.matricesIn([slot])).length > 0) this.report.markDrawn([this.lists.get(slot), pairing]);
  }

  /** The animation in the slot that the call's last value gives. */
  private async animationOf(call: Call | undefined): Promise<Path | undefined> {
    const named = this.animations.get(Number(call?.values.at(-1)));
    const guide = (await this.script.assetOf(named, 'scene'))?.guides.at(0);
    if (guide?.kind !== 'path') return undefined;
    this.report.markDrawn([call, named]);
    return guide.keys;
  }

  private async placeWorld(call: Call): Promise<Placement[]> {
    const world = await this.load(call);
    if (!world) return [];
    this.report.markDrawn([call]);
    return [world];
  }

  private async placeSky(call: Call): Promise<Placement[]> {
    return (await this.placeWorld(call)).map((sky) => withRootFrame({ ...sky, isSky: true }, IDENTITY));
  }

  private async placeClump(slot: number, call: Call): Promise<Placement[]> {
    const clump = await this.load(call);
    if (!clump) return [];
    const isTwoSided = this.code.some(({ twoSided }) => twoSided?.includes(slot));
    const placements = await this.copiesOf({ ...clump, isTwoSided }, slot, call);
    // An exclusion always counts as drawn. If the clump is left out, the call that loads it is listed with the reason.
    this.report.markDrawn([placements.length > 0 ? call : undefined, ...(this.exclusions.get(slot) ?? [])]);
    return placements.map((placement) => withPresence(placement, this.changes.clumps.get(slot)));
  }

  /** Decides where a clump is drawn, if at all. The first rule that applies wins. */
  private async copiesOf(clump: Placement, slot: number, call: Call): Promise<Placement[]> {
    const leaveOut = (reason: string): [] => (this.report.markNotDrawn(call, reason), []);
    const reason = reasonLeftOut(this.code, slot);
    if (reason) return leaveOut(reason);

    const pairs = this.pairs.get(slot);
    if (pairs) {
      const slots = pairs.map(({ list }) => list);
      const instances = await this.matricesIn(slots);
      this.sources.set(instances, { lists: this.listsIn(slots) });
      if (instances.length === 0) return leaveOut('The matrix lists that should place it are missing or empty.');
      for (const pair of pairs) await this.markListDrawn(pair.list, pair.call);
      return [{ ...clump, instances }];
    }
    const spots = this.code.flatMap(({ copies }) => copies?.[slot] ?? []);
    if (spots.length > 0) return spots.map((spot) => withRootFrame(clump, matrixOf(spot)));
    const follows = await this.animationOf(this.clumpAnimations.get(slot));
    if (follows) return [{ ...clump, follows }];

    const isMoved = this.code.some(({ moves }) => moves?.includes(slot));
    if (isMoved) this.report.markUnconfirmed(call, 'The track’s code moves it. It is shown where its file puts it.');
    const isDrawnByCode =
      isMoved ||
      clump.isTwoSided ||
      this.changes.clumps.has(slot) ||
      this.code.some(({ draws }) => draws?.includes(slot));
    if (!this.exclusions.has(slot) || isDrawnByCode) return [clump];
    if (looksLikeTemplate(clump.model))
      return leaveOut(`${NO_CODE} It is small and lies at the origin, so its real position is unknown.`);
    this.report.markUnconfirmed(call, `${NO_CODE} It is shown where its file puts it.`);
    return [clump];
  }

  private async placeLeaves({ texture, crown, trees }: NonNullable<TrackCode['leaves']>): Promise<Placement[]> {
    const file = this.script.fileOf(this.lists.get(crown));
    const instances = leafMatrices(await this.matricesIn(trees), await this.matricesIn([crown]));
    if (!file || instances.length === 0) return [];
    this.sources.set(instances, { lists: this.listsIn(trees), crown: this.lists.get(crown) });
    for (const slot of [crown, ...trees]) await this.markListDrawn(slot);
    return [{ name: file.name, path: file.path, model: leafModel(texture), instances, isSprite: true }];
  }

  private async placeObject({ slot, call, shape }: PhysicsObject): Promise<Placement[]> {
    if (!shape) {
      this.report.markNotDrawn(call, 'It has no shape, so the game does not load it.');
      return [];
    }
    const [object, instances] = await Promise.all([this.load(call), objectMatrices(this.script, call)]);
    if (!object || instances.length === 0) return [];
    this.report.markDrawn([call, shape]);
    this.sources.set(instances, { lists: [call] });
    return [withPresence({ ...object, instances }, this.changes.objects.get(slot))];
  }

  /** A call of the helicopter script has no line in the course script, so its warnings name none. */
  private async placeHelicopter(call: Call, isInCourseScript: boolean): Promise<Placement[]> {
    const { script } = this;
    const ownCall = isInCourseScript ? call : undefined;
    const name = String(call.values[0]);
    const pattern = new RegExp(`/${escapePattern(name)}\\.dff$`, 'i');
    const [file] = await script.loader.lookup.search(script.file.path, pattern, { most: 1 });
    if (!file)
      script.warn({
        kind: 'missing',
        line: ownCall?.line,
        message: `the helicopter ${name}.DFF is not open. It is in Common/Perm.piz.`,
      });
    const copter = file && (await this.load(ownCall, file));
    const follows = copter && (await this.animationOf(call));
    return copter && follows ? [withRootFrame({ ...copter, follows }, IDENTITY)] : [];
  }
}
