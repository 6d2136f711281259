import type { ReactNode } from 'react';
import { type Settings, useSettings } from '../../state/settings';
import { Check, optionsOf, Section, Select } from '../common/controls';
import { Fold } from '../common/fold';

const TOGGLES = {
  showsGrid: 'Grid',
  showsAxes: 'Axes',
  showsTextures: 'Textures',
  showsVertexColours: 'Vertex colours',
  showsWireframe: 'Wireframe',
  showsNormals: 'Normals',
  showsChecker: 'UV checker',
  isTwoSided: 'Two-sided',
  hasHeadlamp: 'Headlamp',
} satisfies Partial<Record<keyof Settings, string>>;

const BACKGROUNDS = optionsOf(['theme', 'black', 'grey', 'white', 'skyblue']);

/** A track has no grid, and its options start folded. */
export function ViewOptions({ isTrack, children }: { isTrack?: boolean; children?: ReactNode }): ReactNode {
  const Part = isTrack ? Fold : Section;
  const settings = useSettings();
  return (
    <Part title="View">
      <div className="toggles">
        {(Object.keys(TOGGLES) as (keyof typeof TOGGLES)[])
          .filter((key) => !isTrack || key !== 'showsGrid')
          .map((key) => (
            <Check key={key} isOn={settings[key]} onChange={(isOn) => useSettings.setState({ [key]: isOn })}>
              {TOGGLES[key]}
            </Check>
          ))}
        {children}
      </div>
      <Select
        label="Background"
        value={settings.modelBackground}
        options={BACKGROUNDS}
        onChange={(modelBackground) => useSettings.setState({ modelBackground })}
      />
    </Part>
  );
}
