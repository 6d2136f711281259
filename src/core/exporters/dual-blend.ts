// What a dual texture does to the pixels under it, by the same rules as the surface shader.
import type { Material } from '../assets/model';
import type { RgbaLevel } from '../assets/pictures';
import { resample } from '../formats/codecs/resample';

/** A second layer may enlarge the first up to this. A wide texture under a tall one would otherwise take gigabytes. */
const LARGEST_BAKED_SIDE = 2048;

export type BlendFactors = Pick<NonNullable<Material['dual']>, 'source' | 'destination'>;

/** RenderWare's blend factors, with values from 0 to 1. Each even one up to 10 is one minus the one before. */
function weightOf(factor: number, over: number, overAlpha: number, under: number, underAlpha: number): number {
  const value = [0, over, overAlpha, underAlpha, under, Math.min(overAlpha, 1 - underAlpha)][(factor - 1) >> 1] ?? 0;
  return factor % 2 === 0 ? 1 - value : value;
}

/** One channel of the dual texture's texel `at`, blended with a value from 0 to 1 that lies under it. */
function blend(factors: BlendFactors, { data }: RgbaLevel, at: number, under: number, underAlpha: number): number {
  const [over, overAlpha] = [data[at] / 255, data[at | 3] / 255];
  const overWeight = weightOf(factors.source, over, overAlpha, under, underAlpha);
  return Math.min(1, over * overWeight + under * weightOf(factors.destination, over, overAlpha, under, underAlpha));
}

/**
 * Blends both textures into one, for a surface that gives them the same UVs. The result keeps the first one's alpha.
 */
export function bakedImage(base: RgbaLevel, dual: RgbaLevel, factors: BlendFactors): RgbaLevel {
  const [width, height] = (['width', 'height'] as const).map((side) =>
    Math.max(base[side], Math.min(dual[side], LARGEST_BAKED_SIDE)),
  );
  const [under, over] = [resample(base, width, height), resample(dual, width, height)];
  const data = under.data.map((value, at) =>
    at % 4 === 3 ? value : Math.round(255 * blend(factors, over, at, value / 255, under.data[at | 3] / 255)),
  );
  return { ...under, data };
}

/**
 * Makes a picture that, with ordinary alpha blending, has the same effect on black and on white as `dual` has with
 * `factors`. It is exact on every colour for the game's usual factors, and for a grey texture that multiplies.
 */
export function overlayImage(dual: RgbaLevel, factors: BlendFactors): RgbaLevel {
  const data = new Uint8ClampedArray(dual.data.length);
  for (let at = 0; at < data.length; at += 4) {
    const [onBlack, onWhite] = [0, 1].map((under) =>
      [0, 1, 2].map((step) => blend(factors, dual, at + step, under, 1)),
    );
    const passed = onWhite.reduce((sum, value, channel) => sum + value - onBlack[channel], 0) / 3;
    const alpha = Math.max(1 - passed, ...onBlack);
    // A clear texel keeps its colour, which filtering mixes into its neighbours.
    for (const [channel, value] of onBlack.entries())
      data[at + channel] = alpha > 1e-6 ? (255 * value) / alpha : dual.data[at + channel];
    data[at + 3] = 255 * alpha;
  }
  return { ...dual, data: new Uint8Array(data.buffer) };
}
