import type { ReactNode } from 'react';
import { assetOf } from '../../../core/assets/asset';
import type { FileEntry } from '../../../core/library/entry';
import { InnerFile } from '../common/inner-file';
import { ModelPanel } from './model-panel';

/** The car of an archive or folder. */
export function ContainerCarPanel({ model }: { model: FileEntry }): ReactNode {
  return (
    <InnerFile file={model}>
      {(contents) => {
        const scene = assetOf(contents, 'scene');
        return scene && <ModelPanel entry={model} scene={scene} car={assetOf(contents, 'car')} />;
      }}
    </InnerFile>
  );
}
