import { defineChunks } from '../../../core/formats/renderware/chunk-types';

export const MASHED_CHUNK = defineChunks({ LED: 0x13269901, AI: 0x13269902 });
