import type { Extension } from '@codemirror/state';
import { useMemo } from 'react';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { hrefOf } from '../../state/route';
import { useLibraryJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { linkMark, markMatches } from './marks';

/** A line is a texture's name, sometimes after a number. */
const NAME = /^[ \t]*(?:\d+[ \t,]+)?(\S(?:.*\S)?)/gm;
const plain = (name: string): string => name.replace(workspace.formats.namesSupplying('loose texture'), '');

/** Links from the lines of an LST to those of its textures that are open. */
export function useTextureLinks(entry: FileEntry, list: string | undefined): Extension | undefined {
  const { latest: paths } = useLibraryJob(
    async (signal) =>
      list &&
      workspace.run(
        'background',
        (api) =>
          api.locateTextures(
            fileRef(entry),
            Array.from(list.matchAll(NAME), ([, name]) => plain(name)),
          ),
        signal,
      ),
    [entry, list],
  );
  return useMemo(() => {
    if (!paths) return undefined;
    return markMatches(new RegExp(NAME), (name) => {
      const path = paths.get(plain(name).toLowerCase());
      return path ? linkMark(hrefOf({ path, item: plain(name) })) : undefined;
    });
  }, [paths]);
}
