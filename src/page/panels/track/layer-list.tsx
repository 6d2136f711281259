import type { ReactNode } from 'react';
import type { Layer } from '../../../games/mashed/assets/track';
import { useSettings } from '../../state/settings';
import { Check, Section, Swatch } from '../common/controls';
import { Fold } from '../common/fold';
import { layerGroups, layerKey } from './layer-groups';

export const useShownLayers = (): ReadonlySet<string> =>
  new Set(useSettings((settings) => settings.shownLayers).split('\n'));

function LayerToggle({ layer }: { layer: Layer }): ReactNode {
  const shown = useShownLayers();
  const isOn = shown.has(layerKey(layer));
  const toggle = (): void =>
    void useSettings.setState({ shownLayers: [...shown.symmetricDifference(new Set([layerKey(layer)]))].join('\n') });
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
  const shown = useShownLayers();
  const groups = layerGroups(layers);
  if (groups.length === 0) return null;
  return (
    <Section title="Layers">
      <div>
        {groups.map(({ title, members }) => {
          const count = members.filter((layer) => shown.has(layerKey(layer))).length;
          return (
            <Fold key={title} title={title} note={count > 0 ? `${count} on` : undefined} isInner>
              {members.map((layer) => (
                <LayerToggle key={layer.name} layer={layer} />
              ))}
            </Fold>
          );
        })}
      </div>
    </Section>
  );
}
