import type { RgbaLevel } from '../../../core/assets/pictures';
import type { Scene } from '../../../core/assets/scene';
import { type PageJob, workspace } from '../../state/workspace';

/** Runs a job that draws a scene's thumbnail. If the worker gives the scene back undrawn, the page draws it. */
export async function runSceneThumbnail(
  job: PageJob<RgbaLevel | Scene | undefined>,
  side: number,
  signal: AbortSignal,
): Promise<RgbaLevel | undefined> {
  const result = await workspace.run('background', job, signal);
  if (!result || 'data' in result) return result;
  return (await import('../../drawing/model-thumbnail')).modelThumbnail(result, side);
}
