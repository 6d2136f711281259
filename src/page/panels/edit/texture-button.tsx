import { type ComponentProps, type ReactNode, useState } from 'react';
import { LOOSE_PICTURE, PICTURE_EXTENSIONS } from '../../../core/assets/pictures';
import { isEditable } from '../../state/edits';
import { FileButton } from '../common/file-button';
import { TextureDialog, type TextureRequest } from './texture-dialog';

type TextureButtonProps = Omit<TextureRequest, 'files'> & Omit<ComponentProps<typeof FileButton>, 'onPick'>;

/** Picks pictures, and shows how they would go into the dictionary. */
export function TextureButton({ dictionary, target, ...button }: TextureButtonProps): ReactNode {
  const [request, setRequest] = useState<TextureRequest>();
  const onPick = (files: File[]): void =>
    setRequest({
      dictionary,
      target,
      files: button.picks === 'folder' ? files.filter(({ name }) => LOOSE_PICTURE.test(name)) : files,
    });
  if (!isEditable(dictionary)) return null;
  return (
    <>
      <FileButton {...button} accept={PICTURE_EXTENSIONS.map((extension) => `.${extension}`).join()} onPick={onPick} />
      {request && <TextureDialog request={request} onClose={() => setRequest(undefined)} />}
    </>
  );
}
