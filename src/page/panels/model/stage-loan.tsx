// The page has one WebGL canvas. A dialog borrows it, and the panel behind the dialog gets it back afterwards.
import { type ComponentProps, type ReactNode, useLayoutEffect } from 'react';
import { create } from 'zustand';
import { Stage } from './render/stage';

const useIsLent = create<boolean>(() => false);

/** A panel's stage, which is empty while a dialog has the canvas. */
export function OwnStage(props: ComponentProps<typeof Stage>): ReactNode {
  return useIsLent() ? <div className="surface" /> : <Stage {...props} />;
}

export function BorrowedStage(props: ComponentProps<typeof Stage>): ReactNode {
  useLayoutEffect(() => {
    useIsLent.setState(true, true);
    return () => useIsLent.setState(false, true);
  }, []);
  // The panel must let go of the canvas before this stage takes it.
  return useIsLent() && <Stage {...props} />;
}
