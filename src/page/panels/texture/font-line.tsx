import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { type Font, layOut } from '../../../core/assets/font';
import { useBusy } from '../../state/busy';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { prepareCanvas } from '../common/canvas';
import { ALL_CHANNELS } from './use-painted';
import './texture.css';

const [HEIGHT, TEXT_HEIGHT, MARGIN] = [64, 40, 12];
const WIDEST = 8000;

/** A line of text, drawn with the game's glyphs and spacing, and the letters that the game would drop. */
export function FontLine({ font, text }: { font: Font; text: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { value: pages, isPending } = useJob(
    (signal) =>
      Promise.all(
        font.pages.map(
          async ({ atlas }) => atlas && workspace.run('selection', (api) => api.paint(atlas, ALL_CHANNELS), signal),
        ),
      ),
    [font],
  );
  useBusy(isPending);
  const { placed, width, lacking } = layOut(font, text);
  useLayoutEffect(() => {
    const context = prepareCanvas(canvas.current, {
      width: Math.min(WIDEST, Math.max(0, width) * TEXT_HEIGHT + 2 * MARGIN),
      height: HEIGHT,
    });
    for (const { glyph, x } of placed) {
      const page = pages?.[glyph.page]?.bitmap;
      if (!page) continue;
      const box = [
        glyph.u0 * page.width,
        glyph.v0 * page.height,
        (glyph.u1 - glyph.u0) * page.width,
        (glyph.v1 - glyph.v0) * page.height,
      ] as const;
      context?.drawImage(page, ...box, MARGIN + x * TEXT_HEIGHT, MARGIN, glyph.advance * TEXT_HEIGHT, TEXT_HEIGHT);
    }
  });
  return (
    <>
      <div className="font-line" role="img" aria-label="The text in the game’s font" tabIndex={0}>
        <canvas ref={canvas} />
      </div>
      {lacking.length > 0 && (
        <p className="banner" role="status">
          The font lacks {lacking.map((letter) => `“${letter}”`).join(' ')}. The game drops such letters silently.
        </p>
      )}
    </>
  );
}
