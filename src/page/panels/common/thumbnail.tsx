import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { type Level, type LevelRef, nearestLevel, type RgbaLevel } from '../../../core/assets/pictures';
import { runExtra, useJob } from '../../state/use-job';

export const imageDataOf = ({ data, width, height }: RgbaLevel): ImageData =>
  new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height);

/** Canvases are reused, because garbage-collecting the thousands that a long scroll leaves would stall the page. */
const spareCanvases: HTMLCanvasElement[] = [];

/** Shows pixels fitted into a square of `size`. While there are no pixels, it shows `children`. */
export function Thumbnail({
  pixels,
  size,
  children,
}: {
  pixels?: RgbaLevel;
  size: number;
  children?: ReactNode;
}): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!pixels) return undefined;
    const { width, height } = pixels;
    const canvas = spareCanvases.pop() ?? document.createElement('canvas');
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // `willReadFrequently` keeps the canvas off the GPU, which is quicker when there are many small ones.
    canvas.getContext('2d', { willReadFrequently: true })?.putImageData(imageDataOf(pixels), 0, 0);
    const scale = size / Math.max(width, height);
    Object.assign(canvas.style, {
      width: `${width * scale}px`,
      height: `${height * scale}px`,
      imageRendering: scale >= 2 ? 'pixelated' : 'auto',
    });
    frame.current?.append(canvas);
    return () => {
      canvas.remove();
      spareCanvases.push(canvas);
    };
  }, [pixels, size]);
  return (
    <div className="thumbnail" ref={frame} style={{ width: size, height: size }}>
      {!pixels && children}
    </div>
  );
}

/** A thumbnail that a worker makes from the most suitable of a picture's mip levels. */
export function PictureThumbnail({ picture, size }: { picture: (LevelRef | Level)[]; size: number }): ReactNode {
  const side = Math.ceil(size * devicePixelRatio);
  const { value } = useJob(
    (signal) => runExtra((api) => api.thumbnail(nearestLevel({ levels: picture }, side), side), signal),
    [picture, side],
  );
  return <Thumbnail pixels={value} size={size} />;
}
