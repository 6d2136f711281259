// What a conversion cannot hold because its source lacks it.
import { meshesOf, usedMaterials } from '../assets/model';
import type { Problem } from '../assets/problem';
import type { Scene } from '../assets/scene';
import { atChosenRate, type Clip, type Sounds } from '../assets/sounds';

/** Whether damage has left nothing of a clip. Exporting it would give an empty WAV that looked like a success. */
export const isLostClip = ({ name, frames }: Clip, problems: Problem[]): boolean =>
  frames === 0 && problems.some(({ item }) => item === name);

/** A WAV has to state a rate, and nothing in it can say that this one is not the bank's own. */
export function guessedRateProblems({ clips, isBank }: Sounds, chosenRate?: number): Problem[] {
  const clip = isBank && clips.find(({ isRateGuessed }) => isRateGuessed);
  if (!clip) return [];
  const rate = atChosenRate(clip, chosenRate).rate.toLocaleString('en');
  return [{ kind: 'missing', message: `the bank stores no sample rate, so the ${rate} Hz of its WAVs is a guess.` }];
}

/** The missing textures that the export would have held. Neither format holds an environment map, nor OBJ a second layer. */
export function missingTextureProblems({ placements, missingTextures }: Scene, format: 'GLB' | 'OBJ'): Problem[] {
  const wanted = new Set(
    placements
      .flatMap(({ model }) => meshesOf(model))
      .filter(({ uvs }) => uvs.length > 0)
      .flatMap(usedMaterials)
      .flatMap(({ texture, dual }) => (format === 'GLB' ? [texture, dual?.texture] : [texture]))
      .map((use) => use?.name.toLowerCase()),
  );
  const names = missingTextures.filter((name) => wanted.has(name.toLowerCase()));
  if (names.length === 0) return [];
  const what = `${names.length === 1 ? 'the texture' : 'the textures'} ${names.join(', ')}`;
  return [{ kind: 'missing', message: `the ${format} lacks ${what}, which no open file has.` }];
}
