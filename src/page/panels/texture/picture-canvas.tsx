import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { LevelRef } from '../../../core/assets/pictures';
import type { Channels, LevelPixels } from '../../../core/jobs/picture-jobs';
import { useBusy } from '../../state/busy';
import { useSettings } from '../../state/settings';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { PanZoom, type Spot, type View, type Zoom } from '../common/pan-zoom';
import type { Size } from '../common/use-size';
import './texture.css';

export const ALL_CHANNELS: Channels = { red: true, green: true, blue: true, alpha: true };

export interface Painted extends Omit<LevelPixels, 'shown'> {
  level: LevelRef;
  bitmap: ImageBitmap;
}

/** Has a worker paint a level. The previous result stays until the new one is ready, so that nothing flickers. */
export function usePainted(level: LevelRef, channels: Channels = ALL_CHANNELS): Painted | undefined {
  const { latest, error, isPending } = useJob(
    async (signal) => ({ level, ...(await workspace.run('selection', (api) => api.paint(level, channels), signal)) }),
    [level, channels],
  );
  useBusy(isPending);
  useEffect(() => () => latest?.bitmap.close(), [latest]);
  if (error) throw new Error(error);
  return latest;
}

export interface PictureCanvasProps {
  label: string;
  painted: Painted | undefined;
  /** The size to stretch the picture to, so that it lines up with other mip levels and other platforms' versions. */
  size?: Size;
  zoom: Zoom;
  onZoom: (zoom: Zoom) => void;
  isTiled?: boolean;
  onHover?: (pixel: Spot | undefined) => void;
  overlay?: (context: CanvasRenderingContext2D, view: View) => void;
}

export function PictureCanvas({
  label,
  painted,
  size,
  zoom,
  onZoom,
  isTiled,
  onHover,
  overlay,
}: PictureCanvasProps): ReactNode {
  const background = useSettings((settings) => settings.pictureBackground);
  /** Where the pointer is, from 0 to 1 across the picture, so that it is still right after a change of mip level. */
  const pointed = useRef<Spot>(undefined);
  const reportAgain = useEffectEvent(() => pointed.current && onHover?.(pixelAt(pointed.current)));
  useEffect(() => void reportAgain(), [painted]);
  if (!painted) return <div className="surface" />;
  const { level, bitmap } = painted;
  const { width, height } = size ?? level;

  function draw(context: CanvasRenderingContext2D, view: View, frame: Size): void {
    const [scaleX, scaleY] = [(view.scale * width) / level.width, (view.scale * height) / level.height];
    context.imageSmoothingEnabled = scaleX * devicePixelRatio < 1;
    const pattern = isTiled && context.createPattern(bitmap, 'repeat');
    if (pattern) {
      pattern.setTransform(new DOMMatrix([scaleX, 0, 0, scaleY, view.x, view.y]));
      context.fillStyle = pattern;
      context.fillRect(0, 0, frame.width, frame.height);
    } else context.drawImage(bitmap, view.x, view.y, width * view.scale, height * view.scale);
    overlay?.(context, view);
  }

  function pixelAt([u, v]: Spot): Spot | undefined {
    if (!isTiled && (Math.floor(u) !== 0 || Math.floor(v) !== 0)) return undefined;
    return [Math.floor((u - Math.floor(u)) * level.width), Math.floor((v - Math.floor(v)) * level.height)];
  }

  const backdrop = ({ x, y, scale }: View): ReactNode => (
    <div
      className="picture-backdrop"
      data-background={background}
      style={{ clipPath: isTiled ? undefined : `xywh(${x}px ${y}px ${width * scale}px ${height * scale}px)` }}
    />
  );
  return (
    <PanZoom
      label={label}
      content={{ width, height }}
      repeats={isTiled ? 3 : 1}
      zoom={zoom}
      onZoom={onZoom}
      draw={draw}
      backdrop={backdrop}
      onHover={(spot) => {
        pointed.current = spot && [spot[0] / width, spot[1] / height];
        onHover?.(pointed.current && pixelAt(pointed.current));
      }}
    />
  );
}
