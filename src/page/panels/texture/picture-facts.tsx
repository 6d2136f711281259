import type { ReactNode } from 'react';
import type { Bytes } from '../../../core/assets/address';
import { ADDRESSING, FILTERS, type LevelRef, type Picture, splitSampler } from '../../../core/assets/pictures';
import { Facts, Swatch } from '../common/controls';
import type { Spot } from '../common/pan-zoom';
import type { Painted } from './picture-canvas';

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

const placeOf = ({ painted, pixel: [x, y] }: Hover): number => y * painted.level.width + x;

export const indexAt = (hover: Hover): number | undefined => hover.painted.indexed?.indices[placeOf(hover)];

export function ColourReadout({ rgba, place }: { rgba: Bytes; place: number }): ReactNode {
  const values = rgba.subarray(place * 4, place * 4 + 4);
  return (
    <span className="row">
      <Swatch colour={`rgb(${values.subarray(0, 3).join(' ')})`} />
      RGBA {values.join(', ')}
    </span>
  );
}

export function PixelReadout({ hover }: { hover: Hover }): ReactNode {
  const index = indexAt(hover);
  return (
    <output className="readout" aria-label="Pixel" aria-live="off">
      <span>
        x {hover.pixel[0]}, y {hover.pixel[1]}
        {index !== undefined && ` · index ${index}`}{' '}
      </span>
      <ColourReadout rgba={hover.painted.rgba} place={placeOf(hover)} />
    </output>
  );
}
