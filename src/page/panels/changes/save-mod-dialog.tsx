import type { ReactNode } from 'react';
import { sameName } from '../../../core/assets/names';
import { type ModInfo, MY_CHANGES } from '../../../core/mods/change';
import type { EditedGame } from '../../../core/workspace/edited-game';
import { modFiles, unsavedAsMod } from '../../../core/workspace/mod-list';
import { editing } from '../../state/edits';
import { isModdable } from '../../state/mods';
import { useJob } from '../../state/use-job';
import { Dialog } from '../common/dialog';
import { countText, sizeText } from '../common/format';
import { Failure } from '../common/states';
import { Notes } from './notes';

interface SaveModProps {
  game: EditedGame;
  /** The caller keeps what is typed, so that it is still there after a save that failed or was cancelled. */
  draft: ModInfo;
  onChange: (draft: ModInfo) => void;
  onSave: (info: ModInfo) => void;
  onClose: () => void;
}

export function SaveModDialog({ game, draft, onChange, onSave, onClose }: SaveModProps): ReactNode {
  const { work } = game;
  const name = draft.name.trim();
  const earlier = work.mods.find((mod) => sameName(mod.name, name));
  const earlierName = earlier?.name;
  const { value, latest, error } = useJob(async () => {
    // Any name that no listed mod has gives the same files.
    const mod = unsavedAsMod(game, { name: earlierName ?? crypto.randomUUID() });
    const { items, notes } = await modFiles(editing(), game, mod);
    const size = items.reduce((sum, item) => sum + ('bytes' in item ? item.bytes.length : 0), 0);
    return { notes, size, held: mod.changes.length - notes.length };
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- `unsavedAsMod` reads the game's work
  }, [game, work, earlierName]);

  const isReserved = sameName(name, MY_CHANGES);
  const textOf = (field: keyof ModInfo): string | undefined => draft[field]?.trim() || earlier?.[field];
  const inputOf = (field: keyof ModInfo, placeholder?: string) => ({
    value: draft[field] ?? '',
    placeholder: earlier?.[field] ?? placeholder,
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...draft, [field]: target.value }),
  });
  const info = {
    name: earlierName ?? name,
    description: textOf('description'),
    author: textOf('author'),
    version: textOf('version'),
  };
  return (
    <Dialog
      title="Save your changes as a mod"
      action="Save ZIP"
      isActionDisabled={!name || isReserved || !value?.held}
      onAction={() => onSave({ ...info, game: game.edition })}
      onClose={onClose}
    >
      <div className="mod-fields">
        <label>
          Name <input type="text" maxLength={80} {...inputOf('name')} />
        </label>
        <label>
          Description <textarea rows={3} {...inputOf('description', 'What it changes')} />
        </label>
        <label>
          Author <input type="text" {...inputOf('author', 'Optional')} />
        </label>
        <label>
          Version <input type="text" {...inputOf('version', 'Optional')} />
        </label>
      </div>
      {isReserved && <p className="caution">“{MY_CHANGES}” is the name of your unsaved work. Choose another.</p>}
      {earlier && <p className="caution">{earlier.name} is already in your list, so your changes are added to it.</p>}
      {error && <Failure name="The mod cannot be made" text={error} />}
      <Notes title="A mod cannot hold these, so they stay under My changes" notes={latest?.notes ?? []} />
      <p className="muted">
        {latest ? `The ZIP holds ${countText(latest.held, 'change')} in about ${sizeText(latest.size)}. ` : ''}
        {work.unsaved.some((change) => change.action === 'replace' && isModdable(game, change)) &&
          'An edited script or a replaced file goes in whole. '}
        {work.unsaved.some((change) => !isModdable(game, change)) && 'Your saves and settings stay out of it.'}
      </p>
    </Dialog>
  );
}
