import type { ReactNode } from 'react';
import type { Contents } from '../../../core/assets/asset';
import type { FileEntry } from '../../../core/library/entry';
import { useContents } from '../../state/use-contents';
import type { PageAsset } from '../../workers/api';
import { Failure, Loading, Warnings } from './states';

interface InnerFileProps {
  file: FileEntry;
  children: (contents: Contents<PageAsset>) => ReactNode;
}

/** Reads the file that stands for the selected archive or folder, and shows its problems above its panel. */
export function InnerFile({ file, children }: InnerFileProps): ReactNode {
  const contents = useContents(file);
  if (!contents) return <Loading />;
  return (
    <>
      {contents.failure && <Failure name={file.name} problem={contents.failure} />}
      <Warnings name={file.name} problems={contents.warnings} />
      {children(contents)}
    </>
  );
}
