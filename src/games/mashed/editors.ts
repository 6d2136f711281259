import type { Game } from '../../core/compose/game';

/** By the name that a format gives as its `editor`. */
export const EDITORS: Game['editors'] = {
  strings: async () => (await import('./editing/string-editor')).stringEditor,
  numbers: async () => (await import('../../core/importers/number-editor')).numberEditor,
  matrices: async () => (await import('./editing/matrix-editor')).matrixEditor,
  bots: async () => (await import('./editing/bot-editor')).botEditor,
  models: async () => (await import('../../core/importers/model/model-editor')).modelEditor,
  clips: async () => (await import('../../core/importers/clip-editor')).clipEditor,
  textures: async () => (await import('../../core/importers/texture-editor')).textureEditor,
};
