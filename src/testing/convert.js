import { convert } from '../core/exporters/convert';

/** Converts a file, and gives the outputs with their bytes. */
export const convertInMemory = (file, loader, options) => convert(file, loader, options, (bytes) => ({ bytes }));
