import type { Movie, MpegLayout } from '../../assets/movie';
import type { Source } from '../binary/source';
import { B_PICTURE, decodePicture, type Sequence } from '../codecs/mpeg1-picture';
import { Planes } from '../codecs/planes';
import { elementaryGroupsFrom } from './elementary-stream';
import { type Group, type GroupPicture, groupsFrom } from './groups';
import { offsetBefore, TICKS_A_SECOND } from './packets';

/** Further ahead than this, seeking is quicker than decoding on. */
const MOST_FRAMES_SKIPPED = 30;

type Numbered = GroupPicture & { number: number };
type Decoded = { number: number; planes: Planes };

/** Decodes any frame. Going forward it continues from the last one; otherwise it finds the frame's group by its time. */
export class MpegVideo {
  private groups?: AsyncGenerator<Group>;
  private queue: Numbered[] = [];
  private earlier?: Decoded;
  private later?: Decoded;
  private last = -1;
  private sequence?: Sequence;
  /** Two references and the picture that is built on them. They are used over and over, since new memory is slow to get. */
  private readonly pool: Planes[] = [];

  constructor(
    private readonly source: Source,
    private readonly movie: Movie,
    private readonly layout: MpegLayout,
  ) {}

  async frame(number: number): Promise<Planes> {
    const isHeld = [this.earlier, this.later].some((held) => held?.number === number);
    if (!this.groups || (!isHeld && (number <= this.last || number > this.last + MOST_FRAMES_SKIPPED)))
      await this.seek(number);
    this.last = Math.max(this.last, number);
    for (;;) {
      const held = [this.earlier, this.later].find((candidate) => candidate?.number === number);
      if (held) return held.planes;
      if (this.queue.length === 0) this.queue = this.numbered((await this.groups?.next())?.value);
      const picture = this.queue.at(0);
      const isPast = picture?.type === B_PICTURE ? picture.number > number : (this.later?.number ?? -1) > number;
      if (!picture || isPast) return Object.assign(this.newPlanes(), { fault: 'it is missing from the file' });
      this.queue.shift();
      if (picture.type !== B_PICTURE)
        [this.earlier, this.later] = [
          this.later,
          { number: picture.number, planes: decodePicture(picture, [this.later?.planes], this.sparePlanes()) },
        ];
      else if (picture.number === number)
        return decodePicture(picture, [this.earlier?.planes, this.later?.planes], this.sparePlanes());
    }
  }

  private newPlanes(): Planes {
    return new Planes(this.movie.width, this.movie.height, 'studio');
  }

  private sparePlanes(): Planes {
    const { pool, earlier, later } = this;
    const spare = pool.find((planes) => planes !== earlier?.planes && planes !== later?.planes);
    return spare ?? pool[pool.push(this.newPlanes()) - 1];
  }

  private numbered(group: Group | undefined): Numbered[] {
    if (group?.stamp === undefined) return [];
    const firstStamp = 'firstStamp' in this.layout ? this.layout.firstStamp : 0;
    const first = Math.round(((group.stamp - firstStamp) / TICKS_A_SECOND) * this.movie.framesPerSecond);
    return group.pictures.map((picture) => ({ ...picture, number: first + picture.place }));
  }

  /** The groups from some place no later than `time`, and whether that is the start of the movie. */
  private async groupsBefore(time: number): Promise<{ groups: AsyncGenerator<Group>; isStart: boolean }> {
    const { source, layout, movie, sequence } = this;
    if ('groups' in layout) {
      const [first] = layout.groups;
      const start = layout.groups.findLast(({ frame }) => frame <= time * movie.framesPerSecond) ?? first;
      return { groups: elementaryGroupsFrom(source, start, sequence), isStart: start === first };
    }
    const offset = time > 0 ? await offsetBefore(source, layout.stream, layout.firstStamp + time * TICKS_A_SECOND) : 0;
    return { groups: groupsFrom(source, layout.stream, offset, sequence), isStart: offset === 0 };
  }

  private async seek(number: number): Promise<void> {
    this.sequence ??= (await (await this.groupsBefore(0)).groups.next()).value?.pictures[0].sequence;
    [this.earlier, this.later, this.last] = [undefined, undefined, -1];
    for (let seconds = 1; ; seconds *= 4) {
      const { groups, isStart } = await this.groupsBefore(number / this.movie.framesPerSecond - seconds);
      let [before, holding]: Numbered[][] = [[], []];
      while (!holding.some((picture) => picture.number >= number)) {
        const { value, done } = await groups.next();
        if (done) break;
        [before, holding] = [holding, this.numbered(value)];
      }
      // A group's first B pictures may be predicted from the last picture of the group before.
      this.queue = number < (holding.at(0)?.number ?? 0) ? [...before, ...holding] : holding;
      this.groups = groups;
      if (isStart || (this.queue.at(0)?.number ?? Number.POSITIVE_INFINITY) <= number) return;
    }
  }
}
