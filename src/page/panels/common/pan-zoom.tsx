import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { useIsDark } from '../../state/theme';
import { prepareCanvas } from './canvas';
import { type Size, useSize } from './use-size';

export type Spot = [x: number, y: number];

/** Content is drawn at `scale` with its corner at `x`, `y`, in CSS pixels. */
export interface View {
  x: number;
  y: number;
  scale: number;
}

/** `u` and `v`, from 0 to 1, are the point of the content at the view's centre. Undefined fits the content to the view. */
export type Zoom = { u: number; v: number; scale: number } | undefined;

const MARGIN = 24;
const KEY_PAN = 20;

function viewOf(zoom: Zoom, content: Size, frame: Size, repeats: number): View {
  const fit = Math.max(
    0.01,
    Math.min((frame.width - 2 * MARGIN) / content.width, (frame.height - 2 * MARGIN) / content.height) / repeats,
  );
  // A small picture is enlarged by a whole number, so that all its pixels are the same size.
  const { u, v, scale } = zoom ?? { u: 0.5, v: 0.5, scale: fit > 2 ? Math.floor(fit) : fit };
  return {
    x: Math.round(frame.width / 2 - u * content.width * scale),
    y: Math.round(frame.height / 2 - v * content.height * scale),
    scale,
  };
}

interface PanZoomProps {
  label: string;
  content: Size;
  /** How many copies of the content the fitted view has room for, in each direction. */
  repeats?: number;
  zoom: Zoom;
  onZoom: (zoom: Zoom) => void;
  draw: (context: CanvasRenderingContext2D, view: View, frame: Size) => void;
  /** `spot` is in the content's units, not the screen's. */
  onHover?: (spot: Spot | undefined, scale: number) => void;
  /** Return a function to follow the drag instead of panning. It is called last with `isDone`. */
  onPress?: (spot: Spot, scale: number) => ((spot: Spot, isDone: boolean) => void) | undefined;
  /** Elements laid under the canvas. */
  backdrop?: (view: View) => ReactNode;
}

/** A canvas that zooms about the pointer and pans by dragging, or by the keyboard. */
export function PanZoom({
  label,
  content,
  repeats = 1,
  zoom,
  onZoom,
  draw,
  onHover,
  onPress,
  backdrop,
}: PanZoomProps): ReactNode {
  const [surface, frame] = useSize<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [drag, setDrag] = useState<{ grabbed: Spot; follow?: (spot: Spot, isDone: boolean) => void }>();
  const view = viewOf(zoom, content, frame, repeats);
  useIsDark();
  useLayoutEffect(() => {
    const context = prepareCanvas(canvas.current, frame);
    if (context) draw(context, view, frame);
  });

  const onScreen = ({ clientX, clientY }: { clientX: number; clientY: number }): Spot => {
    const { left = 0, top = 0 } = surface.current?.getBoundingClientRect() ?? {};
    return [clientX - left, clientY - top];
  };
  const inContent = ([x, y]: Spot): Spot => [(x - view.x) / view.scale, (y - view.y) / view.scale];
  /** Sets the zoom so that a given point of the content lies at a given point of the screen. */
  const pin = ([contentX, contentY]: Spot, [x, y]: Spot, scale: number): void =>
    onZoom({
      u: (contentX + (frame.width / 2 - x) / scale) / content.width,
      v: (contentY + (frame.height / 2 - y) / scale) / content.height,
      scale,
    });
  const zoomAbout = (spot: Spot, factor: number): void =>
    pin(inContent(spot), spot, Math.max(0.02, Math.min(256, view.scale * factor)));

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    zoomAbout(onScreen(event), 2 ** (-event.deltaY / (event.deltaMode === 0 ? 300 : 9)));
  });
  useEffect(() => {
    const control = new AbortController();
    surface.current?.addEventListener('wheel', onWheel, { passive: false, signal: control.signal });
    return () => control.abort();
  }, [surface]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const centre: Spot = [frame.width / 2, frame.height / 2];
    // For the keyboard, the view's centre acts as the pointer: Enter presses, the arrows drag, and Enter releases.
    const pan = (x: number, y: number) => () => {
      const step = event.shiftKey ? 1 : KEY_PAN;
      const next = inContent([centre[0] - x * step, centre[1] - y * step]);
      pin(next, centre, view.scale);
      drag?.follow?.(next, false);
      onHover?.(next, view.scale);
    };
    const press = (): void => {
      const follow = drag ? undefined : onPress?.(inContent(centre), view.scale);
      drag?.follow?.(inContent(centre), true);
      setDrag(follow && { grabbed: centre, follow });
    };
    const scale = (factor: number) => () => zoomAbout(centre, factor);
    const actions: Partial<Record<string, () => void>> = {
      Enter: press,
      ArrowLeft: pan(1, 0),
      ArrowRight: pan(-1, 0),
      ArrowUp: pan(0, 1),
      ArrowDown: pan(0, -1),
      '+': scale(2),
      '=': scale(2),
      '-': scale(0.5),
    };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  }

  return (
    <div
      role="application"
      aria-label={label}
      className="surface"
      ref={surface}
      tabIndex={0}
      data-scale={view.scale}
      style={{ cursor: drag && !drag.follow ? 'grabbing' : 'crosshair' }}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        const grabbed = inContent(onScreen(event));
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ grabbed, follow: event.button === 0 ? onPress?.(grabbed, view.scale) : undefined });
      }}
      onPointerMove={(event) => {
        if (drag?.follow) drag.follow(inContent(onScreen(event)), false);
        else if (drag) pin(drag.grabbed, onScreen(event), view.scale);
        else onHover?.(inContent(onScreen(event)), view.scale);
      }}
      onPointerUp={(event) => drag?.follow?.(inContent(onScreen(event)), true)}
      onLostPointerCapture={() => setDrag(undefined)}
      onPointerLeave={() => onHover?.(undefined, view.scale)}
    >
      {backdrop?.(view)}
      <canvas ref={canvas} />
    </div>
  );
}
