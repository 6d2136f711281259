// What the user can do to the files of a game. Each is one step of their unsaved work, and one step for Undo.
import type { Bytes, FileRef } from '../assets/address';
import { extensionOf, sameName, UniqueNames } from '../assets/names';
import type { Part } from '../compose/part-editor';
import { sameBytes } from '../formats/binary/writer';
import { holderOf, sealedBy, sealedText } from '../library/editable';
import { entryAt, type FileEntry, fileRef, isFile } from '../library/entry';
import { type Change, type ChangeSet, changeKey, fileKey, type Target, targetKey, withChanges } from '../mods/change';
import { entryNames } from '../mods/edited-file';
import { addContent } from '../mods/hash';
import { changesByFile } from '../mods/stack';
import { activeMods, type StoredWork } from '../mods/stored-work';
import type { EditedGame } from './edited-game';
import type { Editing, Outcome } from './editing';

/** One file or entry while it is being edited. */
class EditedThing {
  readonly target: Target;

  constructor(
    private readonly editing: Editing,
    private readonly game: EditedGame,
    readonly entry: FileEntry,
    readonly work: StoredWork,
  ) {
    this.target = game.shown.targetOf(entry, holderOf(entry));
  }

  /** The user's changes to it. */
  get own(): Change[] {
    return this.work.unsaved.filter((change) => targetKey(change) === targetKey(this.target));
  }

  /** Its bytes as the original and the mods make them, with only `unsaved` of the user's changes. Undefined if the user added it. */
  async underlying(unsaved: Change[] = []): Promise<Bytes | undefined> {
    const { target, game, editing } = this;
    const changes = changesByFile(activeMods({ ...this.work, unsaved })).get(fileKey(target)) ?? [];
    const original = game.shown.originalOf(target.file);
    const underlay = {
      name: holderOf(this.entry).name,
      original: original && fileRef(original),
      changes: { changes, contents: await editing.store.contentsFor(changes) },
    };
    return editing.workspace.run('action', (api) => api.underlying(underlay, target.entry, game.edition));
  }

  /** The work with `changes` added, and without those that `isDropped` picks from the user's changes to this thing. */
  outcome({ changes, contents }: ChangeSet, isDropped: (change: Change) => boolean): Outcome {
    const [dropped, kept] = [new Set(this.own.filter(isDropped)), new Set(changes.map(changeKey))];
    const unsaved = this.work.unsaved.filter((change) => !dropped.has(change) || kept.has(changeKey(change)));
    return { work: { ...this.work, unsaved: withChanges(unsaved, changes) }, contents };
  }

  async replacedBy(bytes: Bytes): Promise<Outcome> {
    const below = await this.underlying();
    const found = await this.editing.workspace.run('action', (api) =>
      api.compare(this.target, this.entry.name, below, bytes, this.game.edition),
    );
    // A part may count rows in the original, as a matrix's does. Over a mod that adds or deletes some, it would miss.
    const canMiss = found.contents.size === 0 && found.changes.some(({ action }) => action === 'part');
    if (
      canMiss &&
      this.target.entry === found.changes[0].entry &&
      !sameBytes((await this.underlying(found.changes)) ?? new Uint8Array(0), bytes)
    )
      found.changes = [{ ...this.target, action: 'replace', content: await addContent(found.contents, bytes) }];
    return this.outcome(found, ({ action }) => action !== 'rename');
  }

  async withParts(parts: Part[]): Promise<Outcome> {
    const { editing, game, entry, target } = this;
    const { workspace } = editing;
    const isOwnFile = this.own.some(({ action }) => action === 'replace');
    const below = isOwnFile
      ? await workspace.run('action', (api) => api.readRange(fileRef(entry), 0, entry.size))
      : await this.underlying();
    if (!below) throw new Error(`${entry.name} is no longer there.`);
    const found = await workspace.run('action', (api) =>
      api.partChanges(isOwnFile ? { file: '' } : target, entry.name, below, parts, game.edition),
    );
    if (!isOwnFile) {
      const undone = new Set(found.undone.map(changeKey));
      return this.outcome(found, (change) => undone.has(changeKey(change)));
    }
    // A file that is the user's own stays one change, with the parts written into it.
    const { bytes = below, skipped } = await workspace.run('action', (api) =>
      api.build(entry.name, below, found, game.edition),
    );
    if (skipped.length > 0) throw new Error(skipped.map(({ reason }) => reason).join(' '));
    return this.replacedBy(bytes);
  }
}

function fileAt({ workspace }: Editing, path: string): FileEntry {
  const entry = entryAt(workspace.tree, path);
  if (!entry || !isFile(entry)) throw new Error(`${path} is no longer open.`);
  return entry;
}

export function gameAt(editing: Editing, path: string): EditedGame {
  const game = editing.gameOf(fileAt(editing, path));
  if (!game) throw new Error(`${path} is still being opened.`);
  return game;
}

/** Call it within a step, because the steps before that one put new entries into the tree. */
export function thingAt(editing: Editing, game: EditedGame, path: string, work: StoredWork): EditedThing {
  const entry = fileAt(editing, path);
  const seal = sealedBy(holderOf(entry), editing.workspace.host.game);
  if (seal) throw new Error(sealedText(seal));
  return new EditedThing(editing, game, entry, work);
}

async function editAt(
  editing: Editing,
  path: string,
  label: string,
  make: (thing: EditedThing, game: EditedGame) => Promise<Outcome>,
): Promise<boolean> {
  const game = gameAt(editing, path);
  const outcomeFor = (work: StoredWork): Promise<Outcome> => make(thingAt(editing, game, path, work), game);
  return editing.step(game, label, outcomeFor, { isStrict: true });
}

async function demandReadable(
  { workspace }: Editing,
  name: string,
  content: FileRef | Bytes,
  old?: FileRef,
): Promise<void> {
  const fault = await workspace.run('action', (api) => api.unreadableFault(name, content, old));
  if (fault) throw new Error(fault);
}

/** Gives a file the bytes that `make` works out from those that it has now. Only what differs becomes a change. */
export const editBytes = (
  editing: Editing,
  path: string,
  label: string,
  make: (file: FileRef) => Promise<Bytes>,
): Promise<boolean> =>
  editAt(editing, path, label, async (thing) => thing.replacedBy(await make(fileRef(thing.entry))));

/** The same, for bytes from elsewhere, which the game must be able to read under the file's name. */
export const replaceFile = (editing: Editing, path: string, label: string, bytes: Bytes): Promise<boolean> =>
  editBytes(editing, path, label, (file) => demandReadable(editing, file.name, bytes, file).then(() => bytes));

export const editParts = (editing: Editing, path: string, label: string, parts: Part[]): Promise<boolean> =>
  editAt(editing, path, label, (thing) => thing.withParts(parts));

export const renameEntry = (editing: Editing, path: string, label: string, to: string): Promise<boolean> =>
  editAt(editing, path, label, async (thing, game) => {
    const { entry, target, work } = thing;
    if (target.entry === undefined) throw new Error('Only an entry of an archive can be renamed.');
    if (!sameName(extensionOf(to), extensionOf(entry.name))) await demandReadable(editing, to, fileRef(entry));
    const rename: Change = { ...target, action: 'rename', to: to.replaceAll('\\', '/') };
    const isRenamedBelow = activeMods({ ...work, unsaved: [] }).some(({ changes }) =>
      changes.some((change) => changeKey(change) === changeKey(rename)),
    );
    const members = game.shown.originalOf(target.file)?.archive?.members ?? [];
    const first = members[entryNames(members).indexOf(target.entry)]?.name.replaceAll('\\', '/') ?? target.entry;
    const changes = sameName(rename.to, first) && !isRenamedBelow ? [] : [rename];
    return thing.outcome({ changes, contents: new Map() }, ({ action }) => action === 'rename');
  });

export const deleteEntry = (editing: Editing, path: string, label: string): Promise<boolean> =>
  editAt(editing, path, label, async (thing) => {
    if (thing.target.entry === undefined) throw new Error('Only an entry of an archive can be deleted.');
    const changes: Change[] = (await thing.underlying()) ? [{ ...thing.target, action: 'delete' }] : [];
    return thing.outcome({ changes, contents: new Map() }, () => true);
  });

/** Adds entries to the archive at `path`. None takes the place of an entry that is there. */
export const addEntries = (
  editing: Editing,
  path: string,
  label: string,
  files: { name: string; bytes: Bytes }[],
): Promise<boolean> =>
  editAt(editing, path, label, async ({ entry: archive, target, work }, game) => {
    if (target.entry !== undefined || !archive.archive?.repacking)
      throw new Error(`${archive.name} cannot be packed again where it is.`);
    const { members } = archive.archive;
    // The names by which changes know the present entries. A renamed entry still holds its old one.
    const taken = new UniqueNames();
    for (const name of game.shown.files.get(fileKey(target))?.entries ?? entryNames(members)) taken.claim(name);
    const added: ChangeSet = { changes: [], contents: new Map() };
    for (const { name, bytes } of files) {
      if (entryNames(members).some((other) => sameName(other, name)))
        throw new Error(
          `${archive.name} already has ${name}, ignoring letter case as the game does. Use Replace on that entry.`,
        );
      await demandReadable(editing, name, bytes);
      const entry = taken.claim(name);
      added.changes.push({ ...target, entry, action: 'replace', content: await addContent(added.contents, bytes) });
      if (entry !== name) added.changes.push({ ...target, entry, action: 'rename', to: name });
    }
    return { work: { ...work, unsaved: withChanges(work.unsaved, added.changes) }, contents: added.contents };
  });

/** Takes changes out of the user's unsaved work. Reverting an entry that they added takes its new name with it. */
export function revertChanges(editing: Editing, game: EditedGame, label: string, changes: Change[]): Promise<boolean> {
  const keys = new Set(changes.map(changeKey));
  const isAdded = (change: Change): boolean => {
    const members = game.shown.originalOf(change.file)?.archive?.members ?? [];
    return change.action === 'replace' && !entryNames(members).some((name) => sameName(name, change.entry ?? ''));
  };
  const gone = new Set(changes.filter(isAdded).map(targetKey));
  const outcomeFor = (work: StoredWork): Outcome => ({
    work: {
      ...work,
      unsaved: work.unsaved.filter((change) => !keys.has(changeKey(change)) && !gone.has(targetKey(change))),
    },
  });
  // Bringing a name back must not make two entries alike. What a mod has wrong, though, never stands in a revert's way.
  const files = new Set(changes.map(fileKey));
  const isModded = activeMods({ ...game.work, unsaved: [] }).some((mod) =>
    mod.changes.some((change) => files.has(fileKey(change))),
  );
  return editing.step(game, label, outcomeFor, { isStrict: !isModded });
}
