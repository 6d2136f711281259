import type { ReactNode } from 'react';
import type { Bytes } from '../../../core/assets/address';
import { ADDRESSING, FILTERS, type LevelRef, type Picture, splitSampler } from '../../../core/assets/pictures';
import type { Pixel } from '../../../core/jobs/picture-jobs';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Facts, Swatch } from '../common/controls';
import type { Spot } from '../common/pan-zoom';
import type { Painted } from './use-painted';

function samplerFacts(word: number): Record<string, string> {
  const { filter, u, v } = splitSampler(word);
  const [across, down] = [u, v].map((mode) => ADDRESSING[mode] ?? `unknown (${mode})`);
  return { Filter: FILTERS[filter] ?? `unknown (${filter})`, Addressing: u === v ? across : `U ${across}, V ${down}` };
}

export function PictureFacts({ picture, painted }: { picture: Picture<LevelRef>; painted?: Painted }): ReactNode {
  const { levels, depth, platform, sampler, mask } = picture;
  const facts = {
    Size: `${levels[0].width} × ${levels[0].height}`,
    Depth: depth,
    Platform: platform,
    Levels: levels.length,
  };
  return (
    <Facts
      facts={{ ...facts, ...(sampler !== undefined && samplerFacts(sampler)), Alpha: painted?.alpha, Mask: mask }}
    />
  );
}

export interface Hover {
  painted: Painted;
  pixel: Spot;
}

type Pointed = Pixel & { level: LevelRef; x: number; y: number };

/** The page holds only a bitmap, whose colours are not exact, so a worker is asked for the pixel under the pointer. */
export function usePointed(hover: Hover | undefined): Pointed | undefined {
  const [level, [x, y]] = [hover?.painted.level, hover?.pixel ?? [0, 0]];
  const { latest } = useJob(
    async (signal) =>
      level && { level, x, y, ...(await workspace.run('follow-up', (api) => api.pixelAt(level, x, y), signal)) },
    [level, x, y],
  );
  return hover && latest;
}

export function ColourReadout({ rgba, place }: { rgba: Bytes; place: number }): ReactNode {
  const values = rgba.subarray(place * 4, place * 4 + 4);
  return (
    <span className="row">
      <Swatch colour={`rgb(${values.subarray(0, 3).join(' ')})`} />
      RGBA {values.join(', ')}
    </span>
  );
}

export function PixelReadout({ x, y, index, rgba }: Pointed): ReactNode {
  return (
    <output className="readout" aria-label="Pixel" aria-live="off">
      <span>
        x {x}, y {y}
        {index !== undefined && ` · index ${index}`}{' '}
      </span>
      <ColourReadout rgba={rgba} place={0} />
    </output>
  );
}
