import { Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { baseName } from '../../../core/assets/names';
import { entryAt } from '../../../core/library/entry';
import { archiveNameWarning, type FileEdit, type MemberEdit } from '../../../games/mashed/assets/edits';
import { isUnsaved, revertFile, stepHistory, useEdits } from '../../state/edit-history';
import { revertMember } from '../../state/edits';
import { attempt } from '../../state/notices';
import { hrefOf } from '../../state/route';
import { saveChanges } from '../../state/save-changes';
import { workspace } from '../../state/workspace';
import { Actions, SaveButton } from '../common/actions';
import { Tool } from '../common/controls';
import { countText, sizeText } from '../common/format';
import { GameSelect } from './game-select';
import './edit.css';

const kindOf = ({ from, to, content }: MemberEdit): string =>
  !from ? 'added' : to === undefined ? 'deleted' : content ? 'edited' : 'renamed';

function MemberChange({ path, edit }: { path: string; edit: MemberEdit }): ReactNode {
  const { from, to, content } = edit;
  return (
    <div className="row">
      <span className="badge">{kindOf(edit)}</span>
      {to === undefined ? from?.name : <a href={hrefOf({ path: `${path}/${to}` })}>{to}</a>}
      <span className="muted grow">
        {[from && to && from.name !== to && `was ${from.name}`, content && sizeText(content.size)]
          .filter(Boolean)
          .join(' · ')}
      </span>
      <Tool
        label={`Revert ${to ?? from?.name}`}
        text="Revert"
        onClick={() => attempt('revert', () => revertMember(path, edit))}
      />
    </div>
  );
}

function FileChange({ path, edit }: { path: string; edit: FileEdit }): ReactNode {
  const entry = entryAt(workspace.tree, path);
  const warning = 'members' in edit && archiveNameWarning(baseName(path));
  return (
    <section className="section stack">
      <h2 className="row">
        <a href={hrefOf({ path, view: 'members' in edit ? 'contents' : undefined })}>{path}</a>
        <span className="muted grow">
          {entry?.original ? `${sizeText(entry.original.size)} → ${sizeText(entry.size)}` : 'not open'}
        </span>
        <button type="button" onClick={() => attempt('revert', () => revertFile(path))}>
          Revert file
        </button>
      </h2>
      {warning && (
        <p className="banner" role="status">
          {warning}
        </p>
      )}
      {'members' in edit && edit.members.map((member, index) => <MemberChange key={index} path={path} edit={member} />)}
    </section>
  );
}

export function ChangesPanel(): ReactNode {
  const { shown, history, at } = useEdits();
  const first = entryAt(workspace.tree, [...shown.keys()][0] ?? '') ?? workspace.tree;
  return (
    <div className="column">
      {shown.size > 0 && (
        <Actions>
          <SaveButton
            what="backup"
            title="The untouched originals of the changed files"
            onClick={() => attempt('save the backup', () => saveChanges('original'))}
          />
          <SaveButton
            what="changes"
            title="A ZIP to unpack over the game’s folder"
            onClick={() => attempt('save the changes', () => saveChanges('edited'))}
          />
        </Actions>
      )}
      <div className="toolbar">
        <Tool label="Undo" Icon={Undo2} isDisabled={at === 0} onClick={() => attempt('undo', () => stepHistory(-1))} />
        <Tool
          label="Redo"
          Icon={Redo2}
          isDisabled={at === history.length - 1}
          onClick={() => attempt('redo', () => stepHistory(1))}
        />
        <span className="muted grow">
          {shown.size > 0 &&
            `${countText(shown.size, 'changed file')}, ${isUnsaved() ? 'not saved yet' : 'saved'}. Your own files are never written to.`}
        </span>
        <GameSelect entry={first} />
      </div>
      <div className="changes">
        {shown.size === 0 && <p className="empty">Nothing differs from the files on disk.</p>}
        {Array.from(shown, ([path, edit]) => (
          <FileChange key={path} path={path} edit={edit} />
        ))}
      </div>
    </div>
  );
}
