import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Bytes } from '../../assets/address';

const COLUMNS = 16;

export function Palette({ palette, marked }: { palette: Bytes; marked?: number }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const rows = Math.ceil(palette.length / 4 / COLUMNS) || 1;
  useLayoutEffect(() => {
    const image = new ImageData(COLUMNS, rows);
    image.data.set(palette);
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [palette, rows]);
  return (
    <div className="palette" role="img" aria-label={`Palette of ${palette.length / 4} colours`} data-marked={marked}>
      <canvas ref={canvas} width={COLUMNS} height={rows} />
      {marked !== undefined && (
        <span
          style={{
            left: `${((marked % COLUMNS) * 100) / COLUMNS}%`,
            top: `${(Math.floor(marked / COLUMNS) * 100) / rows}%`,
          }}
        />
      )}
    </div>
  );
}
