import type { ReactNode } from 'react';
import { type Settings, useSettings } from '../../state/settings';
import { Check, optionsOf, Section, Select } from '../common/controls';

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

export function ViewOptions({ hasGrid = true, children }: { hasGrid?: boolean; children?: ReactNode }): ReactNode {
  const settings = useSettings();
  return (
    <Section title="View">
      <div className="toggles">
        {(Object.keys(TOGGLES) as (keyof typeof TOGGLES)[])
          .filter((key) => hasGrid || key !== 'showsGrid')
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
    </Section>
  );
}
