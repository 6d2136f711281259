import { Focus } from 'lucide-react';
import { Fragment, type ReactNode, useMemo, useState } from 'react';
import { Box3 } from 'three';
import { lightingOf } from '../../../../core/assets/lighting';
import { gridLines } from '../../../../core/assets/line-shapes';
import type { Vector } from '../../../../core/assets/model';
import { nodesOf, type Scene } from '../../../../core/assets/scene';
import { DrawnScene, type Style } from '../../../drawing/drawn-scene';
import { themeColour } from '../../common/canvas';
import { Tool, ToolGroup } from '../../common/controls';
import type { Framing } from '../render/camera-rig';
import { Highlight } from '../render/inspection';
import { Lines } from '../render/lines';
import { Background, SceneContents } from '../render/scene-contents';
import { partNamed, partsToShow, shapeFacts, shapeOf } from '../shape-facts';
import { BorrowedStage } from '../stage-loan';
import { DIRECTIONS } from '../viewport';
import { SplitView } from './split-view';

/** The panel's settings are not used, because they could hide what is wrong with a model, such as faces turned inward. */
const STYLE: Style = {
  showsWireframe: false,
  showsVertexColours: true,
  showsTextures: true,
  showsChecker: false,
  isTwoSided: false,
  hasHeadlamp: false,
};
const STILL = { time: 0 };

function useSide(scene: Scene, name: string | undefined) {
  const drawn = useMemo(() => new DrawnScene(scene, lightingOf({ nodes: nodesOf(scene) })), [scene]);
  return useMemo(() => {
    const [parts, marked] = [partsToShow(scene, name), partNamed(scene, name)?.node];
    const shown = new Set(parts.map(({ node }) => node));
    return {
      drawn,
      shape: shapeOf(parts),
      hidden: new Set(nodesOf(scene)).difference(shown),
      marked: drawn.meshNodes.find(({ node }) => node === marked && !node.isHidden),
      bounds: parts.length > 0 ? drawn.boundsOf(({ node }) => shown.has(node)) : new Box3(),
    };
  }, [scene, drawn, name]);
}

/** Two versions of a model side by side. `marked` names a part to point out in both. */
export function Comparison({
  before,
  after,
  marked: name,
}: {
  before: Scene;
  after: Scene;
  marked?: string;
}): ReactNode {
  const [old, fresh] = [useSide(before, name), useSide(after, name)];
  const bounds = useMemo(() => {
    const both = old.bounds.clone().union(fresh.bounds);
    return both.isEmpty() ? old.drawn.boundsOf(() => true) : both;
  }, [old, fresh]);
  // The floor is that of the old model, so a new one that floats or sinks shows it.
  const grid = useMemo(() => {
    const floor = (old.bounds.isEmpty() ? bounds : old.bounds).min;
    return gridLines({ min: [bounds.min.x, floor.y, bounds.min.z], max: bounds.max.toArray() });
  }, [bounds, old]);

  const [look, setLook] = useState<Framing & { extent: string }>();
  // The camera moves when the user asks or the extent changes, and not for every new preview.
  const extent = String([...bounds.min, ...bounds.max]);
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the extent stands for the bounds
  const whole = useMemo(() => ({ box: bounds }), [extent]);
  const framing = look?.extent === extent ? look : whole;
  const frame = (box: Box3, from?: Vector): void => setLook({ box, from, extent });

  const [left, right] = [old, fresh].map(({ drawn, hidden, marked }, side) => (
    <Fragment key={side}>
      <SceneContents drawn={drawn} hidden={hidden} style={STYLE} clock={STILL} />
      {marked && <Highlight drawn={drawn} picked={marked} />}
    </Fragment>
  ));
  const sides = Object.entries({ Before: old, After: fresh });
  const captions = sides.map(([title, { shape }]) => (
    <p key={title}>
      <strong>{title}</strong> <span className="muted">{shapeFacts(shape).join(' · ')}</span>
    </p>
  ));
  return (
    <div className="comparison">
      <div className="toolbar">
        <ToolGroup>
          <Tool label="Frame both" Icon={Focus} onClick={() => frame(bounds)} />
          {sides.map(([title, side]) => (
            <Tool
              key={title}
              label={`Frame the model as it is ${title.toLowerCase()}`}
              text={title}
              isDisabled={!side.shape}
              onClick={() => frame(side.bounds)}
            />
          ))}
        </ToolGroup>
        <ToolGroup>
          {Object.entries(DIRECTIONS).map(([label, from]) => (
            <Tool key={label} label={label} onClick={() => frame(framing.box, from)} />
          ))}
        </ToolGroup>
        <span className="grow" />
        <span className="muted">Drag to orbit both, scroll to zoom</span>
      </div>
      <BorrowedStage label="Before and after" subject={fresh.drawn} overlay={<div className="halves">{captions}</div>}>
        <Background colour={themeColour('surface-stage')} />
        <SplitView framing={framing} bounds={bounds} left={left} right={right} />
        <Lines ends={grid} colour="#808590" opacity={0.25} />
      </BorrowedStage>
    </div>
  );
}
