import type { ExportOptions } from '../../../core/workspace/export-tree';

/** The export that saves a game from a disc as the folder that its installer would make. */
export const INSTALLED_GAME = { mode: 'installed', models: 'GLB', topName: 'Mashed' } satisfies ExportOptions;
