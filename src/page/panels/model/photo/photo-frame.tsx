import { type ReactNode, useEffect, useRef } from 'react';
import { usePhoto } from './photo-store';
import './photo.css';

export const closePhotoMode = (): void => usePhoto.setState({ isOpen: false });

/** Holds the stage. In photo mode it fills the screen, and gives the stage the shape of the picture to be saved. */
export function PhotoFrame({ bar, children }: { bar: ReactNode; children: ReactNode }): ReactNode {
  const { isOpen, width, height, making } = usePhoto();
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => closePhotoMode, []);
  useEffect(() => {
    const element = frame.current;
    if (!isOpen || !element) return undefined;
    const control = new AbortController();
    const canvas = element.querySelector('canvas');
    canvas?.focus();
    // Where the browser refuses the full screen, photo mode still fills the window.
    if (document.fullscreenEnabled) element.requestFullscreen().catch(() => undefined);
    // Escape leaves the full screen without reaching the page. A video that is under way is not thrown away for that.
    element.addEventListener(
      'fullscreenchange',
      () => document.fullscreenElement ?? usePhoto.getState().making ?? closePhotoMode(),
      control,
    );
    return () => {
      control.abort();
      if (document.fullscreenElement === element) void document.exitFullscreen();
      canvas?.focus();
    };
  }, [isOpen]);
  const shape = { aspectRatio: width / height, width: `min(100cqw, 100cqh * ${width / height})` };
  return (
    <div className={isOpen ? 'photo' : 'photo-closed'} ref={frame}>
      <div className="photo-room">
        <div className="photo-shape" style={isOpen ? shape : undefined} inert={making !== undefined}>
          {children}
        </div>
      </div>
      {isOpen && bar}
    </div>
  );
}
