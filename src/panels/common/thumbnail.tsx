import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { type Level, nearestLevel, type RgbaLevel } from '../../assets/pictures';
import { background } from '../../state/jobs';
import { useJob } from '../../state/use-job';

export const imageDataOf = ({ data, width, height }: RgbaLevel): ImageData =>
  new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.length), width, height);

/** Pixels, fitted into a square of `size`. `children` stand in while there are none. */
export function Thumbnail({
  pixels,
  size,
  children,
}: {
  pixels?: RgbaLevel;
  size: number;
  children?: ReactNode;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    // Such a canvas lives in ordinary memory, which is quicker for many small ones.
    if (pixels) canvas.current?.getContext('2d', { willReadFrequently: true })?.putImageData(imageDataOf(pixels), 0, 0);
  }, [pixels]);
  const scale = pixels ? size / Math.max(pixels.width, pixels.height) : 1;
  return (
    <div className="thumbnail" style={{ width: size, height: size }}>
      {pixels ? (
        <canvas
          ref={canvas}
          width={pixels.width}
          height={pixels.height}
          style={{
            width: pixels.width * scale,
            height: pixels.height * scale,
            imageRendering: scale >= 2 ? 'pixelated' : 'auto',
          }}
        />
      ) : (
        children
      )}
    </div>
  );
}

export function PictureThumbnail({ picture, size }: { picture: Level[]; size: number }): ReactNode {
  const side = Math.ceil(size * devicePixelRatio);
  const { value } = useJob(
    (signal) => background.run((api) => api.thumbnail(nearestLevel({ levels: picture }, side), side), signal),
    [picture, side],
  );
  return <Thumbnail pixels={value} size={size} />;
}
