import type { ReactNode } from 'react';
import { groupBy } from '../../../core/assets/group-by';
import { baseName, compareNames } from '../../../core/assets/names';
import { isFile } from '../../../core/library/entry';
import { type Change, changeKey, fileKey, isSameChange, pathOf, targetKey } from '../../../core/mods/change';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { archiveNameWarning } from '../../../games/mashed/assets/edits';
import { revert } from '../../state/edits';
import { isModdable } from '../../state/mods';
import { attempt } from '../../state/notices';
import { hrefOf } from '../../state/route';
import { downloadEntry } from '../../state/saving';
import { Tool } from '../common/controls';
import { KindIcon } from '../common/kind-icon';
import { ChangeView, itemOf } from './change-views';
import { ShowMore } from './show-more';
import { useVersions, type Versions } from './use-versions';

interface ListProps {
  game: EditedGame;
  changes: Change[];
  /** Given for the user's own work, which can be reverted. It is the changes of the mods that the work lies on. */
  beneath?: Change[];
}

const partName = (change: Change): string => (change.action === 'part' ? `${change.kind} ${change.name}` : '');

function kindOf(change: Change, versions?: Versions): string {
  if (change.action === 'part') return change.kind;
  if (change.action === 'replace') return versions && !versions.before ? 'added' : 'edited';
  return change.action === 'delete' ? 'deleted' : 'renamed';
}

/** The changes to one file or entry, which share one reading of it. */
function TargetChanges({ game, changes, beneath }: ListProps): ReactNode {
  const { latest: versions, error } = useVersions(game, beneath ?? [], changes);
  const [first] = changes;
  const entry = game.shown.entryOf(first);
  const name = first.entry ?? baseName(game.shown.pathOf(first.file));
  const skipped = new Map(game.shown.files.get(fileKey(first))?.skipped.map((one) => [changeKey(one.change), one]));
  const linkTo = (text: string, item?: string): ReactNode =>
    entry ? <a href={hrefOf({ path: entry.path, item })}>{text}</a> : text;

  function rowOf(change: Change): ReactNode {
    const [key, part] = [changeKey(change), partName(change)];
    const skip = skipped.get(key);
    const label = part ? `${part} of ${name}` : `${change.action === 'rename' ? 'the name of ' : ''}${name}`;
    return (
      <div className="change" key={key} role="group" aria-label={label}>
        <span className="badge">{kindOf(change, versions)}</span>
        <span>{linkTo(change.action === 'part' ? change.name : name, itemOf(change, versions))}</span>
        <div className="stack">
          <ChangeView change={change} versions={versions} />
          {skip && isSameChange(skip.change, change) && <p className="caution">Not applied. {skip.reason}</p>}
        </div>
        {beneath && (
          <Tool
            label={`Revert ${label}`}
            text="Revert"
            onClick={() => attempt(`revert ${label}`, () => revert(game, label, [change]))}
          />
        )}
      </div>
    );
  }

  return (
    <div className="target-changes">
      {first.entry !== undefined && changes.some(partName) && <p className="entry-name">{linkTo(name)}</p>}
      {error && <p className="caution">{`${name} cannot be compared. ${error}`}</p>}
      <ShowMore items={changes.toSorted((a, b) => compareNames(partName(a), partName(b)))} first={20}>
        {rowOf}
      </ShowMore>
    </div>
  );
}

function FileChanges({ game, changes, beneath }: ListProps): ReactNode {
  const [{ file }] = changes;
  const path = game.shown.pathOf(file);
  const entry = game.shown.entryOf({ file });
  const isLoose = !isModdable(game, changes[0]);
  const title = isLoose ? path : file;
  const warning = entry?.archive && archiveNameWarning(entry.name);
  return (
    <section className="file-changes">
      <header className="row">
        <KindIcon kind={entry?.kind ?? 'unknown'} />
        <h4 className="grow" aria-level={isLoose ? 3 : undefined}>
          {entry ? <a href={hrefOf({ path, view: entry.archive && 'contents' })}>{title}</a> : title}
        </h4>
        {beneath && isLoose && entry && isFile(entry) && (
          <Tool label={`Download ${entry.name}`} text="Download" onClick={() => downloadEntry(entry)} />
        )}
        {beneath && changes.length > 1 && (
          <Tool
            label={`Revert all of ${baseName(path)}`}
            text="Revert file"
            onClick={() => attempt(`revert ${baseName(path)}`, () => revert(game, baseName(path), changes))}
          />
        )}
      </header>
      {warning && <p className="caution">{warning}</p>}
      <ShowMore items={[...groupBy(changes, targetKey)]} first={12}>
        {([key, own]) => <TargetChanges key={key} game={game} changes={own} beneath={beneath} />}
      </ShowMore>
    </section>
  );
}

/** Changes by name, grouped by file. Those of a mod are shown against the original game. */
export function ChangeList({ game, changes, beneath }: ListProps): ReactNode {
  const sorted = changes.toSorted((a, b) => compareNames(pathOf(a), pathOf(b)));
  return (
    <ShowMore items={[...groupBy(sorted, fileKey)]} first={20}>
      {([key, own]) => <FileChanges key={key} game={game} changes={own} beneath={beneath} />}
    </ShowMore>
  );
}
