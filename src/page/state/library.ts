import { create } from 'zustand';
import { baseName } from '../../core/assets/names';
import type { PickedFile } from '../../core/library/build-tree';
import { filesOfDisc, isOfInstaller } from '../../core/library/disc-files';
import { type Entry, walk } from '../../core/library/entry';
import { onlyGameIn } from '../../core/library/only-game';
import type { EditedGame } from '../../core/workspace/edited-game';
import type { Versions } from '../../core/workspace/workspace';
import { destinationOf } from './destination';
import type { Gather } from './gather';
import { attempt, messageOf, notify, offer } from './notices';
import { rememberOpen } from './recent';
import { navigate, useRoute } from './route';
import { type Source, sourceOf, sources } from './sources';
import { workspace } from './workspace';

export interface Progress {
  label: string;
  done?: number;
  total?: number;
}

export const useLibrary = create<Versions & { opening?: Progress }>(() => workspace.versions);
workspace.subscribe(() => useLibrary.setState(workspace.versions));

function goToOpened(roots: Entry[], isRefresh: boolean): void {
  const destination = destinationOf(workspace.tree, { roots, isRefresh }, useRoute.getState(), workspace.host.game);
  if (destination) navigate({ path: destination.path }, destination.isFirst ? 'replace' : 'push');
}

/** The files of one disc are not a library of several things, so the disc is shown instead of the file or the list. */
function goToDisc(disc: Entry, opened: Entry[]): void {
  const files = filesOfDisc(disc);
  const { path, view } = useRoute.getState();
  const isAtFiles = !view && (path === '' || (opened.length === 1 && path === opened[0].path));
  if (isAtFiles && opened.every((root) => isOfInstaller(root, disc) || files.some(({ name }) => name === root.name)))
    navigate({ path: (onlyGameIn([disc], workspace.host.game) ?? disc).path }, 'replace');
}

let openings = 0;

type ShowProgress = (opening: Progress) => void;

/** Shows the progress of `work`, which is given the files that `gather` finds. */
function whileOpening(
  what: string,
  gather: Gather,
  work: (files: Promise<PickedFile[]>, show: ShowProgress) => Promise<void>,
): void {
  const show: ShowProgress = (opening) => useLibrary.setState({ opening });
  openings++;
  show({ label: 'Finding files' });
  workspace.warmUp();
  const files = gather((done) => show({ label: 'Finding files', done }));
  attempt(what, () =>
    work(files, show).finally(() => {
      if (--openings === 0) useLibrary.setState({ opening: undefined });
    }),
  );
}

/** It is loaded with the first opening, so that the first page stays small. */
const loadModDrops = () => import('./mod-drops');

/** Files that the page has made itself, such as the sample's, cannot be opened again from disk. */
const rememberSources = (): void =>
  rememberOpen([...sources.values()].filter(({ files }) => files.some(({ file }) => file.lastModified > 0)));

function keepSource({ name }: Entry, source: Source): void {
  // A folder that is refreshed through the picker keeps the handle that its drop gave.
  source.handle ??= sources.get(name)?.handle;
  sources.set(name, source);
  void source.settled.then(rememberSources);
}

/** Gives an open folder the handle that the user has picked for it, so that one click reopens it. */
export function keepHandle({ name }: Entry, handle: FileSystemHandle): void {
  const source = sources.get(name);
  if (source) source.handle = handle;
  rememberSources();
}

/** One mod that cannot be read does not keep out the others. */
async function takeMod(game: EditedGame, root: Entry, source: Source): Promise<void> {
  const handles = new Map([[source.name, Promise.resolve(source.handle)]]);
  const gather = Object.assign(() => source.gatherAgain?.() ?? Promise.resolve(source.files), { handles });
  const openAsFiles = (): void => open(gather, { asFiles: true });
  await (await loadModDrops()).takeMod(game, root, source, openAsFiles).catch((error: unknown) => {
    offer(`Could not add ${source.name} as a mod. ${messageOf(error)}`, 'Open as files', openAsFiles);
  });
}

/** Deals with mods that were opened as files because their game was not open yet. */
async function meetEarlyMods(roots: Entry[]): Promise<void> {
  const { gameForMod, hasManifest, openGames } = await loadModDrops();
  const isNew = (path: string): boolean => roots.some(({ name }) => name === path.split('/')[0]);
  const games = openGames().filter(({ path }) => isNew(path));
  for (const root of workspace.tree.children ?? []) {
    const [game, source] = [gameForMod(root, games), sources.get(root.name)];
    if (!source) continue;
    if (game) {
      const take = (): Promise<void> => takeMod(game, root, source).then(() => closeRoot(root));
      // Without a manifest it may have been opened to be looked at, so the user decides.
      if (hasManifest(root)) await take();
      else offer(`${root.name} looks like a mod of ${game.top.name}.`, 'Add as a mod', () => attempt('add it', take));
    } else if (isNew(root.name) && openGames().length === 0 && hasManifest(root)) {
      notify(`${root.name} is a mod. Open the game’s folder too, and the mod is added to it.`, true);
    }
  }
}

/** Opens folders and files. Those that are mods of an open game are added to it instead, unless `asFiles` is set. */
export function open(gather: Gather, { asFiles = false, keepsRoute = false } = {}): void {
  whileOpening('open that', gather, async (files, show) => {
    const gameOfMod = new Map<Entry, EditedGame | undefined>();
    let gameForMod: ((root: Entry) => EditedGame | undefined) | undefined;
    const loaded = loadModDrops().then((drops) => (gameForMod = asFiles ? undefined : drops.gameForMod));
    const { roots, others, discs, isRefresh } = await workspace.open(
      Promise.all([files, loaded]).then(([picked]) => picked),
      {
        onProgress: (done, total) => show({ label: 'Reading archive tables', done, total }),
        isKeptOut: (root) => gameOfMod.set(root, gameForMod?.(root)).get(root) !== undefined,
      },
    );
    if (roots.length + others.length === 0) return notify('There are no files in what you opened.', true);
    const picked = await files;
    for (const root of roots) keepSource(root, sourceOf(root, picked, gather));
    if (isRefresh) notify(`Refreshed ${roots.map(({ name }) => name).join(', ')}.`);
    if (roots.length > 0 && !keepsRoute) goToOpened(roots, isRefresh);
    if (discs.length === 1 && !isRefresh) goToDisc(discs[0], roots);

    show({ label: 'Reading mods' });
    for (const [root, game] of gameOfMod) if (game) await takeMod(game, root, sourceOf(root, picked, gather));
    if (!asFiles && !isRefresh) await meetEarlyMods(roots);
    const only = picked.length === 1 ? picked[0].file : undefined;
    if (!asFiles && only instanceof File && /\.json$/i.test(only.name))
      await (await import('./collection-loading')).offerList(only);
  });
}

/** Adds each folder or file as a mod, whatever it looks like. Without `game`, it is for the selected or the first one. */
export function addModFrom(gather: Gather, game?: EditedGame): void {
  whileOpening('add that mod', gather, async (files, show) => {
    const picked = await files;
    const target = game ?? (await loadModDrops()).openGames().at(0);
    if (!target) throw new Error('Open the game’s folder first.');
    if (picked.length === 0) throw new Error('There are no files in it.');
    show({ label: 'Reading mods' });
    for (const root of await workspace.roots.read(picked)) await takeMod(target, root, sourceOf(root, picked, gather));
  });
}

export const openSample = (): void =>
  open(async () => {
    const files = await workspace.run('action', (api) => api.buildSample());
    return files.map(({ path, bytes }) => ({ path, file: new File([bytes], baseName(path), { lastModified: 0 }) }));
  });

export function closeRoot(root: Entry): void {
  const selected = walk(workspace.tree, useRoute.getState().path.split('/')[0]).entry;
  const closed = workspace.roots.close(root);
  if (closed.includes(selected.name)) navigate({ path: '' });
  for (const name of closed) sources.delete(name);
  rememberSources();
}
