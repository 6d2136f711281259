// How each kind of change is shown: the old beside the new.
import { ArrowRight } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { assetOf } from '../../../core/assets/asset';
import { sameName } from '../../../core/assets/names';
import { cellText } from '../../../core/assets/tables';
import { type Change, changeKey, type PartChange } from '../../../core/mods/change';
import { sizeText } from '../common/format';
import { PictureThumbnail } from '../common/thumbnail';
import { changedLines } from './changed-lines';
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
  const picture = picturesIn(version)?.pictures.find((other) => name === undefined || sameName(other.name, name));
  const top = picture?.levels.at(0);
  return (
    <div className="row" style={{ height: THUMBNAIL_SIZE }}>
      {picture && top && <PictureThumbnail picture={picture.levels} size={THUMBNAIL_SIZE} />}
      {picture && top ? `${top.width} × ${top.height}, ${picture.depth}` : version && <i>not there</i>}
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

function valueText(value: unknown): ReactNode {
  if (value === '') return <i>empty</i>;
  if (typeof value === 'string' || typeof value === 'number') return cellText(value, { name: '' });
  return value === undefined ? '' : sizeText(JSON.stringify(value).length);
}

function ValueView({ change, versions }: ViewProps): ReactNode {
  return <Pair before={valueText(versions?.oldValues.get(changeKey(change)))} after={valueText(change.value)} />;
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
  const hunks = useMemo(() => {
    const decoder = new TextDecoder();
    return changedLines(decoder.decode(before), decoder.decode(after));
  }, [before, after]);
  if (hunks.length === 0) return <p className="muted">Only the line ends or the encoding differ.</p>;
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

function WholeView({ versions }: { versions?: Versions }): ReactNode {
  const sides = [versions?.before, versions?.after];
  const [before, after] = sides.map((side) => side?.contents && assetOf(side.contents, 'text'));
  if (before && after) return <TextView before={before.bytes} after={after.bytes} />;
  if (sides.every((side) => picturesIn(side)?.isDictionary === false))
    return <Pair before={<PictureSide version={sides[0]} />} after={<PictureSide version={sides[1]} />} />;
  return <SizeView versions={versions} />;
}

interface PartKind {
  View: (props: ViewProps) => ReactNode;
  /** The `?item=` that selects the part in its file's panel. */
  itemOf?: (change: PartChange) => string | undefined;
}

/** By the kind of part. One that is not here is shown by the size of its file. */
const PART_KINDS = new Map<string, PartKind>([
  ['texture', { View: TextureView, itemOf: ({ name }) => name }],
  ['string', { View: ValueView, itemOf: ({ name }) => name }],
  ['number', { View: ValueView }],
]);

export const itemOf = (change: Change): string | undefined =>
  change.action === 'part' ? PART_KINDS.get(change.kind)?.itemOf?.(change) : undefined;

export function ChangeView({ change, versions }: ViewProps<Change>): ReactNode {
  if (change.action === 'rename') return <Pair before={change.entry} after={change.to} />;
  if (change.action !== 'part') return <WholeView versions={versions} />;
  const View = PART_KINDS.get(change.kind)?.View ?? SizeView;
  return <View change={change} versions={versions} />;
}
