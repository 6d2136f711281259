import type { Game } from '../../core/compose/game';

/** By the name that a format gives as its `editor`. */
export const EDITORS: Game['editors'] = {
  textures: async () => (await import('../../core/importers/texture-editor')).textureEditor,
};
