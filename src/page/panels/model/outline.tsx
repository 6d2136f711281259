import { type ReactNode, useMemo } from 'react';
import { ARRANGING_FRAME } from '../../../core/assets/arrangement';
import type { ModelNode } from '../../../core/assets/model';
import type { Hideable, Placement } from '../../../core/assets/scene';
import type { Pick3d } from '../../drawing/drawn-scene';
import { Section } from '../common/controls';
import { numberText } from '../common/format';
import { useVirtualRows } from '../common/use-virtual-rows';
import type { SceneView } from './use-scene-view';

const ROW_HEIGHT = 24;

interface Row {
  label: string;
  depth: number;
  target: Pick3d;
  triangles?: number;
  /** What the row's checkbox shows and hides: the part itself, or all the parts beneath it. */
  leaves: Hideable[];
}

function rowsOf(placement: Placement, only?: ReadonlySet<ModelNode>): Row[] {
  const { nodes } = placement.model;
  const childrenOf = Map.groupBy(nodes.keys(), (index) => nodes[index].parent);
  const visit = (index: number, depth: number): Row[] => {
    const node = nodes[index];
    const children = childrenOf.get(index) ?? [];
    if (node.name === ARRANGING_FRAME) return children.flatMap((child) => visit(child, depth));
    if (only && !only.has(node)) return [];
    const sectors = (node.mesh?.sectors ?? []).map((sector, number) => ({
      label: `sector ${number}`,
      depth: depth + 1,
      target: { placement, node, sector },
      triangles: sector.triangleCount,
      leaves: [sector],
    }));
    const below = [...sectors, ...children.flatMap((child) => visit(child, depth + 1))];
    const leaves =
      node.kind === 'frame' || sectors.length > 0
        ? below.filter((row) => row.depth === depth + 1).flatMap((row) => row.leaves)
        : [node];
    return [
      {
        label: node.name,
        depth,
        target: { placement, node },
        triangles: node.mesh && node.mesh.indices.length / 3,
        leaves,
      },
      ...below,
    ];
  };
  return (childrenOf.get(-1) ?? []).flatMap((index) => visit(index, 0));
}

/** With `only`, the nodes outside that set have no rows. */
export function Outline({ view, only }: { view: SceneView; only?: ReadonlySet<ModelNode> }): ReactNode {
  const { drawn, hidden, setHidden, picked, setPicked } = view;
  const { placements } = drawn.scene;
  const rows = useMemo(() => placements.flatMap((placement) => rowsOf(placement, only)), [placements, only]);
  const current = rows.findIndex(({ target }) => target.node === picked?.node && target.sector === picked.sector);
  const { scroller, spacer, indexes } = useVirtualRows(rows.length, ROW_HEIGHT, current);
  if (rows.length === 0) return null;

  const everything = (): Hideable[] => rows.filter(({ depth }) => depth === 0).flatMap(({ leaves }) => leaves);
  return (
    <Section title="Outline">
      <div className="outline" ref={scroller}>
        <div style={spacer}>
          {indexes.map((index) => {
            const { label, depth, target, triangles, leaves } = rows[index];
            const isShown = leaves.some((leaf) => !hidden.has(leaf));
            const toggle = (): void =>
              setHidden(isShown ? hidden.union(new Set(leaves)) : hidden.difference(new Set(leaves)));
            return (
              <div
                className="outline-row"
                key={index}
                data-current={index === current}
                style={{ paddingLeft: Math.min(depth, 8) * 10 }}
              >
                <input
                  type="checkbox"
                  aria-label={`Show ${label}`}
                  checked={isShown}
                  disabled={leaves.length === 0}
                  onChange={toggle}
                />
                <button
                  type="button"
                  className="quiet"
                  title="Double-click to show only this"
                  onClick={() => setPicked(target)}
                  onDoubleClick={() => setHidden(hidden.union(new Set(everything())).difference(new Set(leaves)))}
                >
                  {label}
                </button>
                <span className="muted">{triangles !== undefined && numberText(triangles)}</span>
              </div>
            );
          })}
        </div>
      </div>
    </Section>
  );
}
