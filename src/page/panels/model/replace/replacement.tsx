// Every way of giving a model a GLB leads to one dialog, which stays unloaded until then.
import { Replace } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { extensionOf, sameName } from '../../../../core/assets/names';
import { type Entry, type FileEntry, isFile } from '../../../../core/library/entry';
import { isEditable } from '../../../state/edits';
import { Actions } from '../../common/actions';
import { FileButton } from '../../common/file-button';
import { lazyComponent } from '../../common/lazy-component';

interface ModelRequest {
  entry: FileEntry;
  file: File;
}

const ReplaceDialog = lazyComponent(async () => (await import('./replace-dialog')).ReplaceDialog);
const useRequest = create<{ request?: ModelRequest }>(() => ({}));

export const takesGlb = (entry: Entry): entry is FileEntry =>
  isFile(entry) && sameName(extensionOf(entry.name), '.dff') && isEditable(entry);

/** Opens the dialog if `file` is a model for `entry`. A .gltf counts, so that the dialog can say how to export a GLB. */
export function offerModel(entry: Entry, file: File): boolean {
  if (!takesGlb(entry) || !/\.(glb|gltf)$/i.test(file.name)) return false;
  useRequest.setState({ request: { entry, file } });
  return true;
}

export function ReplaceModelButton({ entry }: { entry: FileEntry }): ReactNode {
  return (
    takesGlb(entry) && (
      <Actions isSecondary>
        <FileButton accept=".glb" onPick={([file]) => useRequest.setState({ request: { entry, file } })}>
          <Replace /> Replace the model…
        </FileButton>
      </Actions>
    )
  );
}

export function ModelReplacement(): ReactNode {
  const { request } = useRequest();
  return request && <ReplaceDialog {...request} onClose={() => useRequest.setState({ request: undefined })} />;
}
