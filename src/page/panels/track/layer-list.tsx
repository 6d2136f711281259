import type { ReactNode } from 'react';
import type { Layer } from '../../../games/mashed/assets/track';
import { useSettings } from '../../state/settings';
import { Check, Section, Swatch } from '../common/controls';

export const useShownLayers = (): ReadonlySet<string> =>
  new Set(useSettings((settings) => settings.shownLayers).split('\n'));

/** The name under which a layer's switch is stored. It omits a suffix such as "(falls back)", which varies by track. */
export const layerKey = ({ name }: Layer): string => name.replace(/ \(.*/, '');

function LayerToggle({ layer }: { layer: Layer }): ReactNode {
  const shown = useShownLayers();
  const isOn = shown.has(layerKey(layer));
  const toggle = (): void =>
    void useSettings.setState({ shownLayers: [...shown.symmetricDifference(new Set([layerKey(layer)]))].join('\n') });
  if (layer.items.length === 0) return <p className="muted absent-layer">{layer.name}: none found</p>;
  return (
    <div>
      <Check isOn={isOn} onChange={toggle}>
        {layer.name}
      </Check>
      {isOn && (
        <ul className="legend">
          {Object.entries(layer.legend).map(([colour, label]) => (
            <li key={colour}>
              <Swatch colour={colour} /> {label}
            </li>
          ))}
          {layer.note && <li>{layer.note}</li>}
        </ul>
      )}
    </div>
  );
}

export function LayerList({ layers }: { layers: Layer[] }): ReactNode {
  return Array.from(
    Map.groupBy(layers, ({ group = 'Layers' }) => group),
    ([title, members]) => (
      <Section key={title} title={title}>
        <div className="layers">
          {members.map((layer) => (
            <LayerToggle key={layer.name} layer={layer} />
          ))}
        </div>
      </Section>
    ),
  );
}
