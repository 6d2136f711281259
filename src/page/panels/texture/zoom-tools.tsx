import { Maximize } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tool, ToolGroup } from '../common/controls';
import type { Zoom } from '../common/pan-zoom';
import { useShortcuts } from '../common/use-shortcuts';

export function ZoomTools({ zoom, onZoom }: { zoom: Zoom; onZoom: (zoom: Zoom) => void }): ReactNode {
  const fit = (): void => onZoom(undefined);
  const actualSize = (): void => onZoom({ u: 0.5, v: 0.5, scale: 1 });
  useShortcuts({ 0: fit, 1: actualSize });
  return (
    <ToolGroup>
      <Tool label="Fit" Icon={Maximize} isOn={!zoom} onClick={fit} />
      <Tool label="1:1" isOn={zoom?.scale === 1} onClick={actualSize} />
    </ToolGroup>
  );
}
