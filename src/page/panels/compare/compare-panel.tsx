import { ArrowLeftRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type Entry, entryAt } from '../../../core/library/entry';
import { useBusy } from '../../state/busy';
import { cancelCompare, compare, useCompare } from '../../state/compare';
import { useLibrary } from '../../state/library';
import { selectItem, useRoute } from '../../state/route';
import { workspace } from '../../state/workspace';
import { Actions, SaveButton } from '../common/actions';
import { optionsOf, Select, Tool } from '../common/controls';
import { countText } from '../common/format';
import { Failure } from '../common/states';
import { choicesIn } from './choices';
import { DifferenceList } from './difference-list';
import { ModDialog } from './mod-dialog';
import './compare.css';

/** `?item=` is the two paths with this between them, which no path has in it. */
const SEPARATOR = '//';

const choose = (...paths: string[]): void => selectItem(paths.join(SEPARATOR));

/** Runs the comparison of two sides, unless it is the one that was run last, and shows what came of it. */
function Outcome({ before, after }: { before: Entry; after: Entry }): ReactNode {
  const { status, paths, progress, result, error } = useCompare();
  const [isSaving, setSaving] = useState(false);
  const isCurrent = paths?.[0] === before.path && paths[1] === after.path;
  const isRunning = !isCurrent || status === 'running';
  useEffect(() => void (isCurrent || compare(before, after)), [isCurrent, before, after]);
  useBusy(isRunning);

  if (isRunning || status === 'cancelled')
    return (
      <>
        <div className="toolbar">
          <button type="button" onClick={isRunning ? cancelCompare : () => void compare(before, after)}>
            {isRunning ? 'Cancel' : 'Compare again'}
          </button>
          <output>{isRunning ? 'Comparing…' : 'The comparison was cancelled.'}</output>
        </div>
        {isRunning && <progress aria-label="Comparing" value={progress} />}
      </>
    );
  if (!result) return <Failure name="Cannot compare these" text={error} />;
  if (result.differences.length === 0)
    return <p className="empty">They are the same. Compared {countText(result.files, 'file')}.</p>;
  return (
    <>
      <Actions>
        <SaveButton
          what="as a mod…"
          title="A mod that turns the old side into the new"
          onClick={() => setSaving(true)}
        />
      </Actions>
      {isSaving && <ModDialog comparison={result} onClose={() => setSaving(false)} />}
      <DifferenceList comparison={result} />
    </>
  );
}

export function ComparePanel(): ReactNode {
  useLibrary((state) => state.treeVersion);
  const { options, likely } = choicesIn(workspace.tree);
  const item = useRoute((route) => route.item);
  const asked = item?.split(SEPARATOR) ?? [];
  const wanted = asked.length === 2 && asked.every(Boolean) ? asked : (likely?.map(({ path }) => path) ?? []);
  const [before, after] = wanted.map((path) => entryAt(workspace.tree, path));
  const [oldPath, newPath] = [before?.path ?? wanted[0], after?.path ?? wanted[1]];
  // The likely pair goes into the URL too, so that it stays when something else is opened.
  useEffect(() => void (item === undefined && choose(oldPath, newPath)), [oldPath, newPath, item]);
  const paths = optionsOf([...new Set([...options.map(({ path }) => path), oldPath, newPath])]);
  return (
    <div className="panel compare">
      <div className="column">
        <div className="toolbar">
          <Select
            label="Old"
            value={oldPath}
            options={paths}
            onChange={(path) => choose(path, path === newPath ? oldPath : newPath)}
          />
          <Tool label="Swap the sides" Icon={ArrowLeftRight} onClick={() => choose(newPath, oldPath)} />
          <Select
            label="New"
            value={newPath}
            options={paths}
            onChange={(path) => choose(path === oldPath ? newPath : oldPath, path)}
          />
        </div>
        <p className="note">
          This compares the files as they are on disk, so your changes and mods count only once they are installed. A
          link opens the file as the viewer shows it, with them.
        </p>
        {before && after ? (
          <Outcome before={before} after={after} />
        ) : (
          <Failure name={before ? newPath : oldPath} text="It is not open. Open it, or choose something else." />
        )}
      </div>
    </div>
  );
}
