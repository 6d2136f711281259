import { AudioLines, Box, Eye, File, FileDown, FileUp, Image, type LucideIcon, Star, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { folderOf } from '../../../core/assets/names';
import { wakeAudio } from '../../state/audio-output';
import { removeItems, type Starred, useCollection } from '../../state/collection';
import type { Thing } from '../../state/collection-items';
import { hrefOfItem } from '../../state/collection-links';
import { loadList } from '../../state/collection-loading';
import { savePart } from '../../state/save-things';
import { Actions, SaveButton } from '../common/actions';
import type { MenuItem } from '../common/context-menu';
import { FilterBox } from '../common/controls';
import { FileButton } from '../common/file-button';
import { countText, shareText } from '../common/format';
import { Grid } from '../common/grid';
import { type GridColumn, useGridRows } from '../common/grid-rows';
import { usePicks } from '../common/use-picks';
import { closedText, saveItems, saveList } from './collection-saving';
import { ItemPreview } from './item-preview';
import { LabelDialog } from './label-dialog';
import './collection.css';

const KINDS: Record<Thing['kind'], { Icon: LucideIcon; label: string }> = {
  sound: { Icon: AudioLines, label: 'Sound' },
  picture: { Icon: Image, label: 'Picture' },
  model: { Icon: Box, label: 'Model' },
  file: { Icon: File, label: 'File' },
  view: { Icon: Eye, label: 'View' },
};

/** The end of the path, which has a line's language and character, or a texture's archive. */
function placeOf(item: Starred): string {
  const { path, item: name } = item.thing;
  return item.isOpen ? (name === undefined ? folderOf(path) : path).split('/').slice(-2).join('/') : closedText(item);
}

const open = (item: Starred): void => location.assign(hrefOfItem(item));

/** A button in a row. It takes no stop of the Tab key, because the row's menu has the same action. */
function RowButton({
  label,
  onClick,
  children,
}: {
  label: string;
  onClick: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <button
      type="button"
      className="quiet"
      tabIndex={-1}
      title={label}
      onClick={(event) => [event.stopPropagation(), onClick()]}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      {children}
    </button>
  );
}

const columnsWith = (onLabel: (item: Starred) => void): GridColumn<Starred>[] => [
  {
    name: 'Name',
    width: 150,
    grows: true,
    text: ({ name }) => name,
    render({ thing, name }) {
      const { Icon } = KINDS[thing.kind];
      return (
        <>
          <Icon className={`kind-${thing.kind}`} />
          {`  ${name}`}
        </>
      );
    },
  },
  {
    name: 'Label',
    width: 150,
    grows: true,
    text: ({ kept }) => kept.label,
    render: (item) => (
      <RowButton label="Change the label" onClick={() => onLabel(item)}>
        {item.kept.label || <span className="muted">Add a label…</span>}
      </RowButton>
    ),
  },
  {
    name: 'From',
    width: 170,
    grows: true,
    text: placeOf,
    render: (item) =>
      item.isOpen ? undefined : (
        <span className="badge" data-tone="warning">
          {closedText(item)}
        </span>
      ),
  },
  { name: 'Kind', width: 80, text: ({ thing }) => KINDS[thing.kind].label },
  {
    name: 'Remove',
    width: 80,
    text: () => '',
    render: (item) => (
      <RowButton label="Remove from the collection" onClick={() => removeItems([item])}>
        <X />
      </RowButton>
    ),
  },
];

const isLine = ({ thing, isOpen }: Starred): boolean => isOpen && thing.kind === 'sound';

export function CollectionPanel(): ReactNode {
  const items = useCollection((collection) => collection.items);
  const [labelled, setLabelled] = useState<Starred>();
  const grid = useGridRows(
    items,
    useMemo(() => columnsWith(setLabelled), []),
  );
  const [chosen, setChosen] = useState<{ id: string; plays: boolean }>();
  const clicked = grid.rows.find(({ id }) => id === chosen?.id);
  const current = clicked ?? grid.rows.at(0);

  function actionsFor(some: Starred[]): MenuItem[] {
    const remove = { label: 'Remove', run: () => removeItems(some) };
    const save = { label: `Save ${countText(some.length, 'item')}`, run: () => saveItems(some) };
    if (some.length > 1) return [save, remove];
    const [item] = some;
    const { thing, kept } = item;
    const label = { label: 'Label…', run: () => setLabelled(item) };
    if (!item.isOpen) return [label, remove];
    const savePlain = {
      label: thing.kind === 'sound' ? 'Save WAV' : 'Save PNG',
      run: () => savePart({ ...thing, label: kept.label }),
    };
    return [{ label: 'Open', run: () => open(item) }, label, thing.item === undefined ? save : savePlain, remove];
  }
  const picks = usePicks(grid.rows, ({ thing }) => thing, { current, actionsFor });

  function show(item: Starred | undefined, plays = true): void {
    if (!item) return;
    if (plays && isLine(item)) wakeAudio();
    setChosen({ id: item.id, plays });
  }

  /** Previous, Next and Play through pass over what is not a line. */
  function step(direction: 1 | -1): void {
    const lines = grid.rows.filter(isLine);
    if (current) show(lines[lines.indexOf(current) + direction]);
  }

  const saved = picks.rows.length > 0 ? picks.rows : grid.rows;
  return (
    <div className="column collection">
      <Actions>
        {saved.some(({ isOpen }) => isOpen) && (
          <SaveButton
            what={saved.length === items.length ? 'all as a ZIP' : `${saved.length} as a ZIP`}
            title="Sounds as WAV, pictures as PNG, models as GLB, and views as links"
            onClick={() => saveItems(saved)}
          />
        )}
        {items.length > 0 && (
          <button type="button" title="The stars and labels, to keep or to share" onClick={() => saveList(items)}>
            <FileDown /> Save the list
          </button>
        )}
        <FileButton accept=".json" onPick={([file]) => loadList(file)}>
          <FileUp /> Load a list…
        </FileButton>
      </Actions>
      {items.length === 0 ? (
        <p className="empty">
          Your collection is empty. Press the star <Star /> beside any line, texture, model or view to keep it here.
          <br />
          You can then play the lines, label them, and save everything as one ZIP.
        </p>
      ) : (
        <>
          <div className="toolbar">
            <FilterBox label="Filter the collection" value={grid.filter} onChange={grid.setFilter} />
            <span className="muted">{shareText(grid.rows.length, items.length, 'item')}, kept in this browser</span>
          </div>
          <Grid
            label="Collection"
            grid={grid}
            current={current}
            picks={picks}
            isClickable
            onSelect={(item, event) =>
              picks.pick(item, event) ? event.type === 'click' || show(item, false) : show(item)
            }
            onActivate={(item, column) => (isLine(item) && column === undefined ? show(item) : open(item))}
          />
          {picks.bar}
          {current && (
            <ItemPreview item={current} request={clicked && chosen?.plays ? chosen : undefined} onStep={step} />
          )}
        </>
      )}
      {labelled && <LabelDialog item={labelled} onClose={() => setLabelled(undefined)} />}
    </div>
  );
}
