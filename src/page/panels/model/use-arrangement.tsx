import { type ReactNode, useMemo } from 'react';
import { create } from 'zustand';
import { arranged, type Layout, modelsIn, storedNodes, UP_AXES, usualLayout } from '../../../core/assets/arrangement';
import type { ModelNode } from '../../../core/assets/model';
import type { Scene } from '../../../core/assets/scene';
import type { FileEntry } from '../../../core/library/entry';
import { hasKnownUp, setUpAxis, useUpAxis } from '../../state/up-axis';
import { optionsOf, Section, Select } from '../common/controls';

/** The layout that the user has chosen for each file, by path. */
const useLayouts = create<Partial<Record<string, Layout>>>(() => ({}));

interface Arrangement {
  scene: Scene;
  /** Changes whenever the user chooses another arrangement. */
  key: string;
  layout: Layout;
  /** The nodes of the one model that is shown, if the others are not. */
  only?: ReadonlySet<ModelNode>;
  section: ReactNode;
}

/** Stands a file's models upright and apart, with the controls for that. A car is left as it is. */
export function useArrangement(entry: FileEntry, stored: Scene, isCar: boolean): Arrangement {
  const model = stored.placements.at(0)?.model;
  const models = useMemo(() => (model ? modelsIn(model) : []), [model]);
  const chosenUp = useUpAxis(entry);
  const chosen = useLayouts((layouts) => layouts[entry.path]);
  const up = isCar ? 'Y' : chosenUp;
  const isGone = typeof chosen === 'number' && chosen >= models.length;
  const layout = isCar || !model ? 'as stored' : isGone || chosen === undefined ? usualLayout(model) : chosen;
  const scene = useMemo(() => arranged(stored, up, layout), [stored, up, layout]);
  const only = useMemo(() => {
    if (typeof layout !== 'number') return undefined;
    const nodes = storedNodes(scene.placements[0].model);
    return new Set(models[layout].map((index) => nodes[index]));
  }, [scene, models, layout]);

  const hasManyModels = models.length > 1;
  const section = model && !isCar && (hasManyModels || !hasKnownUp(entry)) && (
    <Section title={hasManyModels ? `${models.length} models` : 'Model'}>
      {hasManyModels && (
        <Select<Layout>
          label="Show"
          value={layout}
          options={[
            ['side by side', 'All, side by side'],
            ['as stored', 'All, as stored'],
            ...models.map(([first], at) => [at, `${at + 1}: ${model.nodes[first].name}`] as const),
          ]}
          onChange={(next) => useLayouts.setState({ [entry.path]: next })}
        />
      )}
      {!hasKnownUp(entry) && (
        <Select label="Up axis" value={up} options={optionsOf(UP_AXES)} onChange={(next) => setUpAxis(entry, next)} />
      )}
    </Section>
  );
  return { scene, key: `${up} ${layout}`, layout, only, section };
}
