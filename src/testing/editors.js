// What the tests of part editors share.
import { Loader, ReadingContext } from '../core/compose/loader';
import { blobFiles } from '../core/formats/binary/source';
import { readForEditing } from '../core/mods/edited-file';
import { mashed } from '../games/mashed/game';
import { convertInMemory } from './convert';
import { libraryOf } from './library';

const loader = new Loader(new ReadingContext(mashed, blobFiles));

export const editedFile = (name, bytes) => readForEditing(name, Uint8Array.from(bytes), { loader });

/** The bytes that these parts give, and the reason for each that is skipped. */
export async function applied(editor, file, parts) {
  const reasons = [];
  return { bytes: await editor.apply(file, parts, (_, reason) => reasons.push(reason)), reasons };
}

/** The text of each file that a Converted export makes of this one, by suffix. */
export async function exportedTexts({ name, bytes }) {
  const library = await libraryOf({ [name]: bytes });
  const { outputs } = await convertInMemory(library.file(name), library.loader, { models: 'GLB' });
  return Object.fromEntries(outputs.map((output) => [output.name, Buffer.from(output.bytes).toString()]));
}

/** The parts and notes that come of importing `texts`, which are by suffix. */
export async function imported(editor, file, texts) {
  const notes = [];
  const files = Object.entries(texts).map(([suffix, text]) => ({ suffix, bytes: Buffer.from(text) }));
  const parts = await editor.import(file, files, ({ suffix }, reason) => notes.push(`${suffix}: ${reason}`));
  return { parts, notes };
}
