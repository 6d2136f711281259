// How each kind of change is shown: the old beside the new.
import { ArrowRight } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { assetOf } from '../../../core/assets/asset';
import { itemNames, sameName } from '../../../core/assets/names';
import { CLIP, secondsOf } from '../../../core/assets/sounds';
import { cellNamed } from '../../../core/assets/table-parts';
import { type Column, shownText, type Table } from '../../../core/assets/tables';
import { COLOUR, POSITION, SHAPE, TEXTURE_NAME } from '../../../core/importers/model/model-part';
import { TextureNames } from '../../../core/importers/texture-names';
import { changedLinesIn } from '../../../core/inspect/differences-lines';
import { type Change, type PartChange } from '../../../core/mods/change';
import { type BotData, cellBytes, FREE, LINE_NAMES } from '../../../games/mashed/assets/bot-data';
import { DANGER_CELL, cellNamed as dangerCellNamed, LINE } from '../../../games/mashed/assets/bot-parts';
import { MATRIX, rowsAfter } from '../../../games/mashed/editing/matrix-rows';
import { ClipStrip } from '../audio/clip-strip';
import { countText, sizeText } from '../common/format';
import { PictureThumbnail } from '../common/thumbnail';
import { matrixItem, matrixSides } from '../track/matrix-change';
import { clipIn } from './changed-clip';
import { ColourSide, ShapeSide, type SideProps, sceneIn, TextureNameSide } from './model-sides';
import { ShowMore } from './show-more';
import type { Version, Versions } from './use-versions';

interface ViewProps<Shown = PartChange> {
  change: Shown;
  /** Undefined while they are being read. */
  versions?: Versions;
}

const THUMBNAIL_SIZE = 64;

function Pair({ before, after }: { before: ReactNode; after: ReactNode }): ReactNode {
  return (
    <div className="pair">
      <div className="muted">{before}</div>
      <ArrowRight role="img" aria-label="becomes" />
      <div>{after}</div>
    </div>
  );
}

const picturesIn = (version?: Version) => version?.contents && assetOf(version.contents, 'pictures');

/** Without a name, it shows the file's first picture. */
function PictureSide({ version, name }: { version?: Version; name?: string }): ReactNode {
  const pictures = picturesIn(version)?.pictures ?? [];
  const picture = name === undefined ? pictures.at(0) : new TextureNames(pictures).get(name)?.picture;
  const top = picture?.levels.at(0);
  return (
    <div className="row" style={{ height: THUMBNAIL_SIZE }}>
      {picture && top && <PictureThumbnail picture={picture.levels} size={THUMBNAIL_SIZE} />}
      {picture && top ? `${top.width} × ${top.height}\n${picture.depth}` : version && <i>not there</i>}
    </div>
  );
}

function TextureView({ change: { name }, versions }: ViewProps): ReactNode {
  return (
    <Pair
      before={<PictureSide version={versions?.before} name={name} />}
      after={<PictureSide version={versions?.after} name={name} />}
    />
  );
}

function textureItem({ change, versions }: ViewProps): string {
  const pictures = picturesIn(versions?.after)?.pictures ?? [];
  const texture = new TextureNames(pictures).get(change.name);
  return texture ? itemNames(pictures)[pictures.indexOf(texture.picture)] : change.name;
}

function ClipView({ change: { name }, versions }: ViewProps): ReactNode {
  const [before, after] = [versions?.before, versions?.after].map((side) => clipIn(side, name));
  const span = Math.max(...[before, after].map((cue) => (cue ? secondsOf(cue.clip) : 0)));
  return (
    <Pair
      before={<ClipStrip label="the old sound" cue={before} span={span} />}
      after={<ClipStrip label="the new sound" cue={after} span={span} />}
    />
  );
}

const tablesIn = (version?: Version): Table[] =>
  (version?.contents && assetOf(version.contents, 'tables')?.tables) ?? [];

/** A value may come from a stranger's mod, and so may have any shape. */
function valueText(value: unknown, column: Column = { name: '' }): ReactNode {
  if (value === '') return <i>empty</i>;
  return typeof value === 'string' || typeof value === 'number' ? shownText(value, column) : '';
}

function StringView({ change: { name, value }, versions }: ViewProps): ReactNode {
  const old = tablesIn(versions?.before).at(0)?.rows[Number(name)]?.[1];
  return <Pair before={valueText(old)} after={valueText(value)} />;
}

function NumberView({ change: { name, value }, versions }: ViewProps): ReactNode {
  const place = cellNamed(tablesIn(versions?.before), name);
  const column = place?.table.columns[place.column];
  return (
    <Pair before={valueText(place?.table.rows[place.row][place.column], column)} after={valueText(value, column)} />
  );
}

function numberItem({ change, versions }: ViewProps): string | undefined {
  const place = cellNamed(tablesIn(versions?.after), change.name);
  return place && `${place.table.name}:${place.row}`;
}

function botDataIn(version?: Version): BotData | undefined {
  const plot = version?.contents && assetOf(version.contents, 'tables')?.plot;
  return plot?.kind === 'bots' ? plot.data : undefined;
}

const lineIndex = (name: string): number => LINE_NAMES.findIndex((other) => sameName(other, name));

function LineView({ change: { name }, versions }: ViewProps): ReactNode {
  const [before, after] = [versions?.before, versions?.after].map((side) => botDataIn(side)?.lines[lineIndex(name)]);
  if (!before || !after) return null;
  const known = new Set(before.map(String));
  const fresh = after.filter((point) => !known.has(String(point))).length;
  return (
    <Pair
      before={countText(before.length, 'point')}
      after={`${countText(after.length, 'point')}${fresh > 0 ? `, ${fresh} of them new or moved` : ''}`}
    />
  );
}

function DangerCellView({ change: { name }, versions }: ViewProps): ReactNode {
  const cell = dangerCellNamed(name);
  const [before, after] = [versions?.before, versions?.after].map(botDataIn);
  if (!before || !after || cell === undefined) return null;
  const [old, now] = [cellBytes(before, cell), cellBytes(after, cell)];
  const freeText = (samples: Uint8Array): string =>
    `${samples.filter((sample) => sample === FREE).length} of ${samples.length} samples free`;
  const painted = now.filter((sample, at) => sample !== old[at]).length;
  return <Pair before={freeText(old)} after={`${freeText(now)}, ${painted} repainted`} />;
}

function SizeView({ versions }: { versions?: Versions }): ReactNode {
  const sideOf = (version?: Version): ReactNode => (version ? sizeText(version.size) : versions && <i>not there</i>);
  return <Pair before={sideOf(versions?.before)} after={sideOf(versions?.after)} />;
}

function Lines({ start, lines }: { start: number; lines: string[] }): ReactNode {
  return (
    <ShowMore items={lines} first={8}>
      {(line, index) => (
        <div key={index} className="line mono" data-line={start + index}>
          {line}
        </div>
      )}
    </ShowMore>
  );
}

function TextView({ before, after }: { before: Uint8Array; after: Uint8Array }): ReactNode {
  const hunks = useMemo(() => changedLinesIn(before, after), [before, after]);
  if (hunks.length === 0) return <p className="muted">Only the line ends differ.</p>;
  return (
    <ShowMore items={hunks} first={8}>
      {({ oldStart, newStart, removed, added }) => (
        <Pair
          key={oldStart}
          before={removed.length > 0 ? <Lines start={oldStart} lines={removed} /> : <i>not there</i>}
          after={added.length > 0 ? <Lines start={newStart} lines={added} /> : <i>removed</i>}
        />
      )}
    </ShowMore>
  );
}

/** The view that shows both versions of a model's part with `Side`. */
const modelView = (Side: (props: SideProps) => ReactNode) =>
  function ModelView({ change, versions }: Partial<ViewProps>): ReactNode {
    const props = { versions, name: change?.name };
    return <Pair before={<Side side="before" {...props} />} after={<Side side="after" {...props} />} />;
  };
const ShapeView = modelView(ShapeSide);

function WholeView({ versions }: { versions?: Versions }): ReactNode {
  const sides = [versions?.before, versions?.after];
  const [before, after] = sides.map((side) => side?.contents && assetOf(side.contents, 'text'));
  if (before && after) return <TextView before={before.bytes} after={after.bytes} />;
  if (sides.every((side) => picturesIn(side)?.isDictionary === false))
    return <Pair before={<PictureSide version={sides[0]} />} after={<PictureSide version={sides[1]} />} />;
  if (sides.some(sceneIn)) return <ShapeView versions={versions} />;
  return <SizeView versions={versions} />;
}

function MatrixView({ change, versions }: ViewProps): ReactNode {
  const tables = tablesIn(versions?.base ?? versions?.before);
  const rows = tables.flatMap((table) => rowsAfter(table, versions?.earlier ?? []));
  return <Pair {...matrixSides(change, rows)} />;
}

interface PartKind {
  View: (props: ViewProps) => ReactNode;
  /** The `?item=` that selects the part in its file's panel. */
  itemOf?: (props: ViewProps) => string | undefined;
}

/** By the kind of part. One that is not here is shown by the size of its file. */
const PART_KINDS = new Map<string, PartKind>([
  ['texture', { View: TextureView, itemOf: textureItem }],
  [CLIP, { View: ClipView, itemOf: ({ change, versions }) => clipIn(versions?.after, change.name)?.item }],
  ['string', { View: StringView, itemOf: ({ change }) => change.name }],
  ['number', { View: NumberView, itemOf: numberItem }],
  [LINE, { View: LineView, itemOf: ({ change }) => `Lines:${lineIndex(change.name)}` }],
  [SHAPE, { View: ShapeView }],
  [POSITION, { View: ShapeView }],
  [COLOUR, { View: modelView(ColourSide) }],
  [TEXTURE_NAME, { View: modelView(TextureNameSide) }],
  [MATRIX, { View: MatrixView, itemOf: ({ change, versions }) => matrixItem(change, tablesIn(versions?.after).at(0)) }],
  [DANGER_CELL, { View: DangerCellView }],
]);

export const itemOf = (change: Change, versions?: Versions): string | undefined =>
  change.action === 'part' ? PART_KINDS.get(change.kind.toLowerCase())?.itemOf?.({ change, versions }) : undefined;

export function ChangeView({ change, versions }: ViewProps<Change>): ReactNode {
  if (change.action === 'rename') return <Pair before={change.entry} after={change.to} />;
  if (change.action !== 'part') return <WholeView versions={versions} />;
  const View = PART_KINDS.get(change.kind.toLowerCase())?.View ?? SizeView;
  return <View change={change} versions={versions} />;
}
