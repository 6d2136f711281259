// Lays a list of changes out as the files of a mod, which hold only the modder's own content.
import type { FileRef } from '../assets/address';
import { groupBy } from '../assets/group-by';
import { safeName } from '../assets/names';
import type { ExportedParts } from '../compose/part-editor';
import type { ExportItem } from '../exporters/export-plan';
import type { GameLayout } from '../library/game-layout';
import { type ContentMap, describeChange, type Hash, type Mod, type PartChange, targetKey } from './change';
import { contentOf } from './hash';
import type { ModLayout } from './mod-layout';
import { MOD_MANIFEST, type ModManifest, writeModManifest } from './mod-manifest';
import { pathFault } from './mod-paths';

export interface ModWriter {
  game: GameLayout;
  layout: ModLayout;
  exportChanges(
    original: FileRef,
    changes: PartChange[],
    contents: ContentMap,
  ): Promise<ExportedParts & { hash: Hash }>;
}

export interface WrittenMod {
  items: ExportItem[];
  /** The changes that a mod cannot hold, and why. */
  notes: string[];
}

export async function writeMod(
  { changes, ...info }: Mod,
  contents: ContentMap,
  writer: ModWriter,
): Promise<WrittenMod> {
  const manifest: ModManifest = { format: 1, ...info, delete: [], rename: [], parts: [], madeAgainst: {} };
  const { items, notes }: WrittenMod = { items: [], notes: [] };
  for (const own of groupBy(changes, targetKey).values()) {
    const [first] = own;
    const source = writer.layout.sourceOf(first);
    const whole = own.find(({ action }) => action === 'replace');
    const fault =
      pathFault(first.file, writer.game) ??
      (source || whole ? undefined : 'It changes something that another mod adds.');
    if (fault) {
      notes.push(...own.map((change) => `${describeChange(change)}: ${fault}`));
      continue;
    }

    const wanted = writer.layout.pathOf(first);
    const path = wanted.split('/').map(safeName).join('/');
    const parts = own.filter((change) => change.action === 'part');
    const exported = source && (await writer.exportChanges(source.original, parts, contents));
    if (exported) manifest.madeAgainst[path] = exported.hash;
    for (const { suffix, bytes } of exported?.files ?? []) items.push({ path: path + suffix, bytes });
    for (const { kind, name, value } of exported?.rest ?? []) manifest.parts.push({ path, kind, name, value });

    if (whole?.action === 'replace' && whole.content !== exported?.hash)
      items.push({ path, bytes: await contentOf(contents, whole.content) });
    if (own.some(({ action }) => action === 'delete')) manifest.delete.push(path);
    // A new entry whose name no file can have gets that name back by a rename.
    const to = own.find((change) => change.action === 'rename')?.to ?? (path === wanted ? undefined : first.entry);
    if (to !== undefined) manifest.rename.push({ path, to });
  }
  return { items: [{ path: MOD_MANIFEST, bytes: writeModManifest(manifest) }, ...items], notes };
}
