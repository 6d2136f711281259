import type { Bytes } from '../../../core/assets/address';
import { assetOf, type Contents } from '../../../core/assets/asset';
import type { NumberSlot } from '../../../core/assets/tables';
import { putNumbers } from '../../../core/formats/binary/editable';
import { readerOf } from '../../../core/formats/binary/reader';
import { rebuildChunks } from '../../../core/formats/renderware/chunk-tree';
import { putTextures } from '../../../core/formats/renderware/textures/pc-dictionary-edit';
import { putBotData } from '../formats/ai';
import { putStrings } from '../formats/dat';
import { repackPiz } from '../formats/piz-repack';

const CHUNK_TREES = ['dff', 'bsp', 'scene', 'uva', 'txd-native', 'anm', 'spl'];

/** Writes everything that was read back into the file, by the writers that edits use. It should change nothing. */
export async function rewrite(bytes: Bytes, contents: Contents): Promise<Bytes | undefined> {
  const [archive, pictures, data] = [
    assetOf(contents, 'archive'),
    assetOf(contents, 'pictures')?.pictures ?? [],
    assetOf(contents, 'tables'),
  ];
  const id = contents.format?.id ?? '';
  if (archive?.piz) {
    const entries = archive.members.map(({ name, offset = 0, size }, index) => ({
      name,
      index,
      content: new Blob([bytes.subarray(offset, offset + size)]),
    }));
    return new Uint8Array(await (await repackPiz(new Blob([bytes]), archive.members, entries)).arrayBuffer());
  }
  if (id === 'txd') {
    return putTextures(
      bytes,
      pictures.map(({ name, levels }, index) => ({
        name,
        levels,
        nth: pictures.slice(0, index).filter((other) => other.name === name).length,
      })),
    );
  }
  if (CHUNK_TREES.includes(id)) return rebuildChunks(readerOf(bytes));
  if (data?.plot?.kind === 'bots') return putBotData(bytes, data.plot.data);
  if (data?.tables[0].isGameText)
    return putStrings(bytes, new Map(data.tables[0].rows.map(([, text], row) => [row, String(text)])));
  const numbers = data?.tables.flatMap(({ rows, slots = [] }) =>
    slots.flatMap((row, at) =>
      row.flatMap((slot, column): [NumberSlot, number][] => (slot ? [[slot, Number(rows[at][column])]] : [])),
    ),
  );
  return numbers?.length ? putNumbers(bytes, numbers) : undefined;
}
