import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { useSettings } from '../../state/settings';
import { PanZoom, type Spot, type View, type Zoom } from '../common/pan-zoom';
import type { Size } from '../common/use-size';
import { useDetail } from './use-detail';
import type { Painted } from './use-painted';
import './texture.css';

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
  const drawDetail = useDetail(painted);
  if (!painted) return <div className="surface" />;
  const { level, bitmap } = painted;
  const { width, height } = size ?? level;

  function draw(context: CanvasRenderingContext2D, view: View, frame: Size): void {
    const [across, down] = [view.scale * width, view.scale * height];
    const [scaleX, scaleY] = [across / level.width, down / level.height];
    context.imageSmoothingEnabled = scaleX * devicePixelRatio < 1;
    const pattern = isTiled && context.createPattern(bitmap, 'repeat');
    if (pattern) {
      pattern.setTransform(new DOMMatrix([across / bitmap.width, 0, 0, down / bitmap.height, view.x, view.y]));
      context.fillStyle = pattern;
      context.fillRect(0, 0, frame.width, frame.height);
    } else context.drawImage(bitmap, view.x, view.y, across, down);
    // Of the copies of a tiled picture, the one in the middle of the view is made sharp.
    const nearest = (start: number, side: number, room: number): number =>
      isTiled ? start + Math.floor((room / 2 - start) / side) * side : start;
    const [x, y] = [nearest(view.x, across, frame.width), nearest(view.y, down, frame.height)];
    drawDetail(context, { x, y, scaleX, scaleY }, frame);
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
