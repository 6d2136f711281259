import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { create } from 'zustand';
import { type Hideable, nodesOf, type Scene } from '../../../core/assets/scene';
import {
  CAR_COLOURS,
  CAR_TEXTURES,
  type CarDamage,
  type CarDetail,
  type CarFiles,
  carParts,
  partIdOf,
} from '../../../games/mashed/assets/car';
import { useBusy } from '../../state/busy';
import { navigate } from '../../state/route';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Section, Select } from '../common/controls';

const DETAILS: [CarDetail, string][] = [
  ['game', 'As in the game'],
  ['high', 'High'],
  ['far', 'Far'],
];
const DAMAGES: [CarDamage, string][] = [
  ['intact', 'Intact'],
  ['front', 'Front damaged'],
  ['rear', 'Rear damaged'],
  ['both', 'Both damaged'],
  ['wreck', 'Wreck'],
];

/** Kept while the user steps from car to car. */
export const useCarLook = create<{ detail: CarDetail; damage: CarDamage; dirt: string }>(() => ({
  detail: 'game',
  damage: 'intact',
  dirt: '',
}));

const idsOf = (scene: Scene): (number | undefined)[] => nodesOf(scene).map(({ mesh }) => mesh && partIdOf(mesh));
/** Whether the model has parts for this detail and damage. The glass (76 and 77) is in every look, so it does not count. */
function hasLook(scene: Scene, detail: CarDetail, damage: CarDamage): boolean {
  const parts = carParts(detail, damage);
  return idsOf(scene).some((id) => id !== 76 && id !== 77 && parts.includes(id ?? -1));
}

export function hiddenCarParts(scene: Scene, detail: CarDetail, damage: CarDamage): Set<Hideable> {
  const shown = hasLook(scene, detail, damage) ? carParts(detail, damage) : carParts('game', 'intact');
  return new Set(nodesOf(scene).filter(({ mesh }) => mesh && !shown.includes(partIdOf(mesh) ?? -1)));
}

async function withDirt(scene: Scene, { body, wheel }: CarFiles['dirts'][number], signal: AbortSignal): Promise<Scene> {
  const textures = new Map(scene.textures);
  for (const [slot, file] of [
    [CAR_TEXTURES.bodyDirt, body],
    [CAR_TEXTURES.wheelDirt, wheel],
  ] as const) {
    const texture = file && (await workspace.run('selection', (api) => api.texture(file), signal));
    if (texture) textures.set(slot, texture);
  }
  return { ...scene, textures };
}

/** The scene with the chosen dirt in place of the textures that the game substitutes. */
export function useDirt(scene: Scene, car: CarFiles | undefined): Scene {
  const name = useCarLook((look) => look.dirt);
  const dirt = car?.dirts.find((candidate) => candidate.name === name);
  const { value, isPending } = useJob((signal) => dirt && withDirt(scene, dirt, signal), [scene, dirt]);
  useBusy(isPending && dirt !== undefined);
  return value ?? scene;
}

/** Each paint is a file, which gets a panel of its own. This is the path whose Paint menu is to take over the focus. */
const repainted: { path?: string } = {};

export function CarOptions({ scene, car, path }: { scene: Scene; car: CarFiles; path: string }): ReactNode {
  const { detail, damage, dirt } = useCarLook();
  const paints = car.paints.flatMap((file, colour): [string, string][] =>
    file ? [[file.path, CAR_COLOURS[colour]]] : [],
  );
  const paintField = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (repainted.path === path && document.activeElement === document.body)
      paintField.current?.querySelector('select')?.focus();
    repainted.path = undefined;
  }, [path]);
  function repaint(paint: string): void {
    repainted.path = paint;
    navigate({ path: paint });
  }
  return (
    <Section title="Car">
      {paints.length > 0 && (
        <div ref={paintField}>
          <Select label="Paint" value={path} options={paints} onChange={repaint} />
        </div>
      )}
      <Select
        label="Detail"
        value={detail}
        options={DETAILS.filter(([level]) => hasLook(scene, level, 'intact'))}
        onChange={(level) => useCarLook.setState({ detail: level })}
      />
      <Select
        label="Damage"
        value={damage}
        options={DAMAGES.filter(([state]) => hasLook(scene, detail, state))}
        onChange={(state) => useCarLook.setState({ damage: state })}
      />
      {car.dirts.length > 0 ? (
        <Select
          label="Dirt"
          value={dirt}
          options={[['', 'Clean'], ...car.dirts.map(({ name }) => [name, name] as const)]}
          onChange={(name) => useCarLook.setState({ dirt: name })}
        />
      ) : (
        <p className="muted">Open dirt.piz to add dirt.</p>
      )}
    </Section>
  );
}
