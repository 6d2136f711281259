import { addAfterEffect, flushSync as flushScene, useThree } from '@react-three/fiber';
import { type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { useBusy } from '../../../state/busy';
import { messageOf } from '../../../state/notices';
import { Failure } from '../../common/states';
import { type Size, useSize } from '../../common/use-size';
import { graphics, useIsContextLost, useStartedGraphics } from './renderer';

const LOST =
  'The 3D view has stopped, because the browser took the graphics card away from the page. It comes back when the browser allows. If it does not, close other tabs and reload the page.';

/** Runs last in the tree: sizes the canvas, asks for a frame, and says when it has been drawn. */
function Frame({ size, subject, onDrawn }: { size: Size; subject: object; onDrawn: (subject: object) => void }): null {
  const get = useThree((state) => state.get);
  useLayoutEffect(() => {
    get().setDpr(Math.min(2, devicePixelRatio));
    get().setSize(size.width, size.height);
  }, [get, size]);
  useLayoutEffect(() => {
    const { gl, invalidate } = get();
    invalidate();
    return addAfterEffect(() => {
      const { render, memory } = gl.info;
      // The benchmark and the test for leaks read these counts.
      Object.assign(gl.domElement.dataset, {
        drawCalls: render.calls,
        geometries: memory.geometries,
        textures: memory.textures,
        programs: gl.info.programs?.length,
        frame: render.frame,
      });
      // The canvas is hidden until it is drawn, and must appear in this frame, not the next.
      flushSync(() => onDrawn(subject));
    });
  });
  return null;
}

interface StageProps {
  label: string;
  /** The panel is busy until this has been drawn once. */
  subject: object;
  /** What react-three-fiber draws. */
  children: ReactNode;
  overlay?: ReactNode;
}

export function Stage({ label, subject, children, overlay }: StageProps): ReactNode {
  const shared = useStartedGraphics();
  const [error, setError] = useState<string>();
  useEffect(() => void graphics().catch((cause: unknown) => setError(messageOf(cause))), []);
  const [slot, size] = useSize<HTMLDivElement>();
  const [drawn, setDrawn] = useState<object>();
  const isLost = useIsContextLost();
  const failure = isLost ? LOST : error;
  useBusy(drawn !== subject && !failure);

  useLayoutEffect(() => {
    if (!shared) return undefined;
    const { canvas, root, getState } = shared;
    Object.assign(canvas, { ariaLabel: label, role: 'application', tabIndex: 0 }).dataset.firstFocus = '';
    slot.current?.prepend(canvas);
    return () => {
      canvas.remove();
      flushScene(() => root.render(null));
      // Nobody would see the empty frame that this has asked for.
      getState().internal.frames = 0;
    };
  }, [shared, slot, label]);
  // The 3D tree is rendered at once, so that it is in the same frame as the rest of the panel. It is rendered without
  // a context too, because a recording waits for it. The frame's key has it drawn again when the context comes back.
  useLayoutEffect(() => {
    if (size.width === 0) return;
    flushScene(() =>
      shared?.root.render(
        <>
          {children}
          <Frame key={String(isLost)} size={size} subject={subject} onDrawn={setDrawn} />
        </>,
      ),
    );
  }, [shared, label, children, size, subject, isLost]);

  return (
    <div className="surface stage" ref={slot} data-drawn={drawn !== undefined && !isLost}>
      {failure ? <Failure name={label} text={failure} /> : overlay}
    </div>
  );
}
