import type { ReactNode } from 'react';
import { type Material, type TextureUse, type UserData } from '../../../core/assets/model';
import type { Scene } from '../../../core/assets/scene';
import { shortestFloat } from '../../../core/assets/tables';
import { partIdOf } from '../../../games/mashed/assets/car';
import type { Pick3d } from '../../drawing/drawn-scene';
import { hrefOf } from '../../state/route';
import { Facts, Section, Swatch } from '../common/controls';
import { countText, numberText } from '../common/format';

const MOST_VALUES = 6;

function TextureLink({ scene, name }: { scene: Scene; name: string }): ReactNode {
  const found = scene.textures.get(name.toLowerCase());
  return found ? (
    <a href={hrefOf({ path: found.path, item: found.picture.name })} title={found.path}>
      {name}
    </a>
  ) : (
    `${name} (not found)`
  );
}

function userDataFacts(userData: UserData): Record<string, string> {
  const shown = (values: UserData[number]['values']): string =>
    values
      .slice(0, MOST_VALUES)
      .map((value) => (typeof value === 'number' ? shortestFloat(value) : value))
      .join(', ') + (values.length > MOST_VALUES ? `… (${values.length})` : '');
  return Object.fromEntries(userData.map(({ name, values }) => [name, shown(values)]));
}

function materialFacts(
  scene: Scene,
  { colour, texture, dual, environment, bump, uvAnimations, userData }: Material,
): Record<string, ReactNode> {
  const link = (use: TextureUse | undefined): ReactNode => use && <TextureLink scene={scene} name={use.name} />;
  return {
    Colour: (
      <>
        <Swatch colour={`rgb(${colour.slice(0, 3).join(' ')})`} /> {colour.join(', ')}
      </>
    ),
    Texture: link(texture) ?? 'none',
    'Dual texture': link(dual?.texture),
    'Dual blend': dual && `${dual.source}, ${dual.destination}`,
    Environment: link(environment?.texture),
    'Bump map': bump && `${bump.texture.name} (not drawn)`,
    'UV animation': uvAnimations.join(', '),
    ...userDataFacts(userData),
  };
}

export function PickedFacts({
  scene,
  picked: { placement, node, part, sector, instance },
  children,
}: {
  scene: Scene;
  picked: Pick3d;
  /** Goes below the material's facts. */
  children?: ReactNode;
}): ReactNode {
  const { mesh, light } = node;
  const counted =
    sector ?? (mesh && { triangleCount: mesh.indices.length / 3, vertexCount: mesh.positions.length / 3 });
  const facts = {
    File: placement.path && <a href={hrefOf({ path: placement.path })}>{placement.name}</a>,
    Instance: instance,
    Name: node.name,
    Frame: placement.model.nodes[node.parent]?.name,
    Sector: sector && mesh?.sectors?.indexOf(sector),
    'Part id': mesh && partIdOf(mesh),
    Triangles: counted && numberText(counted.triangleCount),
    Vertices: counted && numberText(counted.vertexCount),
    Has:
      mesh &&
      [
        mesh.colours && 'vertex colours',
        mesh.normals && 'normals',
        mesh.isLit && 'lighting',
        countText(mesh.uvs.length, 'UV set'),
      ]
        .filter(Boolean)
        .join(', '),
    'Morph targets': mesh?.morphTargets.length || undefined,
    'Light colour': light?.colour.map((value) => value.toFixed(2)).join(', '),
    ...userDataFacts([...node.userData, ...(mesh?.userData ?? []), ...(sector?.userData ?? [])]),
  };
  return (
    <>
      <Section title="Selection">
        <Facts facts={facts} />
      </Section>
      {mesh && part && (
        <Section title={`Material ${part.material}`}>
          <Facts facts={materialFacts(scene, mesh.materials[part.material])} />
          {children}
        </Section>
      )}
    </>
  );
}
