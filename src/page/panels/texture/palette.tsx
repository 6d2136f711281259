import { type PointerEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { Bytes } from '../../../core/assets/address';
import { countText } from '../common/format';
import { ColourReadout } from './picture-facts';

const COLUMNS = 16;

export function Palette({ palette, marked }: { palette: Bytes; marked?: number }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const rows = Math.ceil(palette.length / 4 / COLUMNS) || 1;
  useLayoutEffect(() => {
    const image = new ImageData(COLUMNS, rows);
    image.data.set(palette);
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [palette, rows]);
  const [pointed, setPointed] = useState<number>();
  const shown = pointed ?? marked;

  function point({ clientX, clientY, currentTarget }: PointerEvent): void {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const [column, row] = [clientX - left, clientY - top].map((along) => Math.floor((along * COLUMNS) / width));
    const index = row * COLUMNS + column;
    setPointed(index >= 0 && index < palette.length / 4 ? index : undefined);
  }

  return (
    <>
      <div
        className="palette"
        role="img"
        aria-label={`Palette of ${palette.length / 4} colours`}
        data-marked={shown}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        <canvas ref={canvas} width={COLUMNS} height={rows} />
        {shown !== undefined && (
          <span
            style={{
              left: `${((shown % COLUMNS) * 100) / COLUMNS}%`,
              top: `${(Math.floor(shown / COLUMNS) * 100) / rows}%`,
            }}
          />
        )}
      </div>
      <p className="row muted palette-entry">
        {pointed === undefined ? (
          countText(palette.length / 4, 'colour')
        ) : (
          <>
            {pointed} · <ColourReadout rgba={palette} place={pointed} />
          </>
        )}
      </p>
    </>
  );
}
