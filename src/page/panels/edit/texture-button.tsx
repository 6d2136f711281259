import { type ComponentProps, type ReactNode, useState } from 'react';
import { isEditable } from '../../state/edits';
import { workspace } from '../../state/workspace';
import { FileButton } from '../common/file-button';
import { TextureDialog, type TextureRequest } from './texture-dialog';

type TextureButtonProps = Omit<TextureRequest, 'files'> & Omit<ComponentProps<typeof FileButton>, 'onPick'>;

const pictureExtensions = (): string[] =>
  workspace.formats.all.flatMap(({ supplies, extensions = [] }) => (supplies === 'loose texture' ? extensions : []));

/** Picks pictures, and shows how they would go into the dictionary. */
export function TextureButton({ dictionary, target, ...button }: TextureButtonProps): ReactNode {
  const [request, setRequest] = useState<TextureRequest>();
  const onPick = (files: File[]): void => setRequest({ dictionary, target, files });
  if (!isEditable(dictionary)) return null;
  return (
    <>
      <FileButton
        {...button}
        accept={pictureExtensions()
          .map((extension) => `.${extension}`)
          .join()}
        onPick={onPick}
      />
      {request && <TextureDialog request={request} onClose={() => setRequest(undefined)} />}
    </>
  );
}
