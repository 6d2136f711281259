import { ArrowDownToLine, Copy, Move3d, Rotate3d, Scale3d, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Vector3 } from 'three';
import { stemOf } from '../../../core/assets/names';
import type { FileEntry } from '../../../core/library/entry';
import { copyFault, deleteFault, type Props } from '../../../games/mashed/assets/props';
import { isEditable } from '../../state/edits';
import { notify } from '../../state/notices';
import { hrefOf } from '../../state/route';
import { workspace } from '../../state/workspace';
import { Facts, Select, Tool, ToolGroup } from '../common/controls';
import { Fold, unfold } from '../common/fold';
import { useShortcuts } from '../common/use-shortcuts';
import type { SceneView } from '../model/use-scene-view';
import { type HandleMode, PropHandles, PropOutline } from './prop-handles';
import { PropNumbers } from './prop-numbers';
import { droppedOn } from './prop-pose';
import { verticesOf, worldBoxOf } from './prop-shape';
import { type SelectedProp, useProps } from './use-props';

export interface PropTools {
  /** The view for the viewport, in which picking and framing know of props. */
  view: SceneView;
  section: ReactNode;
  /** The outline and the handles, which belong inside the 3D view. */
  sceneObjects: ReactNode;
  isOnHandle: () => boolean;
}

const MODES = [
  { mode: 'move', label: 'Move (G)', Icon: Move3d },
  { mode: 'turn', label: 'Turn (R)', Icon: Rotate3d },
  { mode: 'scale', label: 'Scale (T)', Icon: Scale3d },
] as const;
const NOT_SCALABLE = 'A physics object cannot be scaled, because the script gives one shape for all its copies.';

function PropFacts({ prop: { list, row, path, placements } }: { prop: SelectedProp }): ReactNode {
  const names = list.objects.length > 0 ? list.objects : placements.filter(({ isSprite }) => !isSprite);
  const drawnNames = placements.map(({ name, isSprite }) => (isSprite ? 'leaves' : name));
  return (
    <Facts
      facts={{
        Name: names.map(({ name }) => (list.objects.length > 0 ? name : stemOf(name))).join(', '),
        Row: <a href={hrefOf({ path, view: 'table', item: String(row) })}>{`${list.name}, matrix ${row}`}</a>,
        Places: drawnNames.join(', ') || 'no model that is known',
        Label: list.objects.flatMap(({ firstLabel }) => (firstLabel === undefined ? [] : firstLabel + row)).join(', '),
        Scenario: list.objects.flatMap(({ scenarios }) => scenarios).join(', '),
      }}
    />
  );
}

/** Everything with which the props of a track are chosen and changed. */
export function usePropTools(script: FileEntry, stored: Props, view: SceneView): PropTools {
  const { props, selected, select, selectPicked, preview, change, copyTo, remove } = useProps(stored, view.drawn);
  const [wantedMode, setMode] = useState<HandleMode>('move');
  const [press] = useState({ isOnHandle: false });
  useEffect(() => (selected?.path ? unfold('Props') : undefined), [selected?.path, selected?.row]);
  const canEdit = isEditable(script);
  const isScalable = selected?.list.objects.length === 0;
  const mode = wantedMode === 'scale' && !isScalable ? 'move' : wantedMode;
  const cannotCopy = selected && copyFault(props, selected.list, workspace.editing?.gameOf(script)?.edition);
  const cannotDelete = selected && deleteFault(selected.list);

  function drop(prop: SelectedProp): void {
    const heights = view.drawn.heightsAt(prop.matrix[12], prop.matrix[14]);
    if (heights.length === 0) notify('There is no ground above or below this prop.', true);
    else change('drop', droppedOn(prop.matrix, verticesOf(prop), heights));
  }
  function duplicate(prop: SelectedProp): void {
    // The copy stands beside the original, so that both can be seen.
    if (cannotCopy) notify(cannotCopy, true);
    else copyTo(prop.matrix.with(12, prop.matrix[12] + worldBoxOf(prop).getSize(new Vector3()).x * 1.2));
  }
  function erase(): void {
    if (cannotDelete) return notify(cannotDelete, true);
    view.setPicked(undefined);
    remove();
  }
  /** A prop that is chosen by its name may be anywhere, so the camera goes to it. */
  const [goesTo, setGoesTo] = useState(false);
  function choose(path: string, row: number): void {
    view.setPicked(undefined);
    select(path ? { path, row } : undefined);
    setGoesTo(path !== '');
  }
  const frame: SceneView['frame'] = (from, box) =>
    view.frame(from, box ?? (selected && worldBoxOf(selected).expandByScalar(2)));
  if (goesTo) {
    setGoesTo(false);
    frame();
  }
  const step = (by: number) => (): void => {
    const count = selected?.list.matrices.length ?? 0;
    if (selected) choose(selected.path, (selected.row + by + count) % count);
  };
  useShortcuts({
    ...(selected && { '[': step(-1), ']': step(1) }),
    ...(selected &&
      canEdit && {
        g: () => setMode('move'),
        r: () => setMode('turn'),
        t: () => (isScalable ? setMode('scale') : notify(NOT_SCALABLE, true)),
        b: () => drop(selected),
        n: () => duplicate(selected),
        Delete: erase,
      }),
  });

  // The rows of a crown place leaves around every tree, and so have no place in the track.
  const crowns = new Set(props.placed.map(({ crown }) => crown));
  const lists = props.lists.filter(({ path, matrices }) => matrices.length > 0 && !crowns.has(path));
  const hasLaterLabels =
    selected?.list.objects.some(({ firstLabel }) => firstLabel !== undefined) &&
    selected.row < selected.list.matrices.length - 1;
  const notes = canEdit
    ? [
        cannotCopy,
        cannotDelete,
        !isScalable && NOT_SCALABLE,
        hasLaterLabels && 'Deleting it lowers the labels of the later copies, by which the track’s code finds them.',
      ]
    : ['This track cannot be changed where it is.'];
  const section = lists.length > 0 && (
    <Fold title="Props">
      <Select
        label="List"
        value={selected?.path ?? ''}
        options={[['', 'Click a prop, or choose'], ...lists.map(({ path, name }) => [path, name] as const)]}
        onChange={(path) => choose(path, 0)}
      />
      {selected && (
        <Select
          label="Matrix"
          value={selected.row}
          options={selected.list.matrices.map((_, row) => [row, String(row)])}
          onChange={(row) => choose(selected.path, row)}
        />
      )}
      {selected && (
        <>
          <PropFacts prop={selected} />
          {canEdit && (
            <div className="row prop-tools">
              <ToolGroup>
                {MODES.map((tool) => (
                  <Tool
                    key={tool.mode}
                    label={tool.label}
                    Icon={tool.Icon}
                    isOn={mode === tool.mode}
                    isDisabled={tool.mode === 'scale' && !isScalable}
                    onClick={() => setMode(tool.mode)}
                  />
                ))}
              </ToolGroup>
              <ToolGroup>
                <Tool label="Drop onto the ground (B)" Icon={ArrowDownToLine} onClick={() => drop(selected)} />
                <Tool
                  label="Duplicate (N)"
                  Icon={Copy}
                  isDisabled={Boolean(cannotCopy)}
                  onClick={() => duplicate(selected)}
                />
                <Tool label="Delete (Del)" Icon={Trash2} isDisabled={Boolean(cannotDelete)} onClick={erase} />
              </ToolGroup>
            </div>
          )}
          <PropNumbers
            key={`${selected.path} ${selected.row}`}
            matrix={selected.matrix}
            isEditable={canEdit}
            isScalable={isScalable}
            change={change}
          />
          {notes.map(
            (note) =>
              note && (
                <p key={note} className="muted prop-note">
                  {note}
                </p>
              ),
          )}
        </>
      )}
    </Fold>
  );

  return {
    view: {
      ...view,
      frame,
      picked: selected ? undefined : view.picked,
      setPicked(picked) {
        view.setPicked(picked);
        selectPicked(picked);
      },
    },
    section,
    sceneObjects: selected && (
      <>
        <PropOutline prop={selected} />
        {canEdit && <PropHandles matrix={selected.matrix} {...{ mode, press, preview, change }} />}
      </>
    ),
    isOnHandle: () => press.isOnHandle,
  };
}
