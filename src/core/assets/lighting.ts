import { add, normalise, vectorAt, worldMatrices } from './geometry';
import type { Model, Vector } from './model';

export interface Lighting {
  ambient: Vector;
  sun: Vector;
  direction: Vector;
}

/** The model's own ambient light and sun, if it has either. */
export function lightingOf(model: Model): Lighting | undefined {
  const ambients = model.nodes.flatMap(({ light }) => (light?.type === 'ambient' ? [light.colour] : []));
  const sun = model.nodes.findIndex(({ light }) => light?.type === 'directional');
  if (ambients.length === 0 && sun < 0) return undefined;
  return {
    ambient: ambients.reduce((sum, colour) => add(sum, colour), [0, 0, 0]),
    sun: model.nodes[sun]?.light?.colour ?? [0, 0, 0],
    direction: sun < 0 ? [0, -1, 0] : normalise(vectorAt(worldMatrices(model)[sun], 8)),
  };
}
