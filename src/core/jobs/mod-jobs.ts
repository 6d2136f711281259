import type { Bytes, FileRef } from '../assets/address';
import { toProblem } from '../assets/problem';
import type { ConvertedFile, ExportedParts, Part } from '../compose/part-editor';
import { checkLimit } from '../formats/binary/limits';
import { buildFile, builtBytesOf, NO_SUCH_FILE } from '../mods/build';
import {
  type Change,
  type ChangeSet,
  type ContentMap,
  changeKey,
  type Hash,
  hashesIn,
  type PartChange,
  pathOf,
  type Target,
} from '../mods/change';
import { compareBytes } from '../mods/compare';
import { asBlob, asBytes, type Data } from '../mods/data';
import {
  changeOf,
  type EditContext,
  editorOf,
  entriesOf,
  partOf,
  readForEditing,
  replacedModelFault,
  unreadableFault,
} from '../mods/edited-file';
import { bytesIn, hashOf } from '../mods/hash';
import type { Imported, ImportRequest } from '../mods/import-request';
import { refusalOf } from '../mods/refusals';
import type { JobHost } from './job-host';

/** Bytes in the tree or at hand. Undefined stands for a file that is not there. */
type Input = FileRef | Data | undefined;

/** A file as the mods beneath the user's own work make it. */
export interface Underlay {
  name: string;
  original: FileRef | undefined;
  changes: ChangeSet;
}

const NO_IMPORTER = 'The viewer cannot turn this kind of file back into the game’s.';

export function modJobs(host: JobHost) {
  const contextFor = (edition: string | undefined): EditContext => ({ loader: host.loader(), edition });
  const bytesOf = async (input: Input): Promise<Bytes | undefined> =>
    input && ('address' in input ? host.loader().bytes(input) : asBytes(input));

  /** A file that lies in a Blob is not read. */
  async function dataOf(input: Input): Promise<Data | undefined> {
    if (!input || !('address' in input)) return input;
    if (!(input.address.origin instanceof Blob)) return bytesOf(input);
    checkLimit('bytes parsed at once', input.size);
    return host.loader().blob(input);
  }

  async function hashStart(file: FileRef, length: number): Promise<string> {
    const source = await host.loader().source(file);
    return (await hashOf(await source.read(0, length))).slice(0, 16);
  }

  /** Leaves out whole files and entries that are programs, or that the game could not use. */
  async function withoutRefused(
    found: Imported,
    target: Target,
    original: Bytes | undefined,
    context: EditContext,
  ): Promise<Imported> {
    const changes: Change[] = [];
    const replacesEntry = found.changes.some(({ action, entry }) => action === 'replace' && entry !== target.entry);
    const entries =
      original && replacesEntry ? entriesOf(await readForEditing(target.file, original, context)) : undefined;
    for (const change of found.changes) {
      const old = change.entry === target.entry ? original : entries?.get(change.entry?.toLowerCase() ?? '')?.bytes;
      const fault = await refusalOf(change, found.contents, context, old);
      if (!fault) changes.push(change);
      else found.notes.push([change.entry === target.entry ? '' : `/${change.entry}`, fault]);
    }
    const used = new Set(hashesIn(changes));
    return { ...found, changes, contents: new Map([...found.contents].filter(([hash]) => used.has(hash))) };
  }

  /** The game's limits that a new file exceeds, such as the length of an archive's name. */
  async function limitNotes(
    { target, whole }: ImportRequest,
    bytes: Bytes | undefined,
    context: EditContext,
  ): Promise<Imported['notes']> {
    if (!whole || !bytes) return [];
    const { loader } = context;
    const { name, contents } = await readForEditing(pathOf(target), bytes, context);
    return (await loader.game.limitsExceeded(contents, { ...whole, name }, loader)).map((fault) => ['', fault]);
  }

  async function importParts(
    { target, original, converted, parts }: ImportRequest,
    bytes: Bytes,
    found: Imported,
    context: EditContext,
  ): Promise<void> {
    const file = await readForEditing(pathOf(target), bytes, context);
    const editor = await editorOf(file);
    const skip = ({ suffix }: { suffix: string }, reason: string): void => void found.notes.push([suffix, reason]);
    if (!editor)
      return [...converted, ...parts.map(() => ({ suffix: '' }))].forEach((thing) => skip(thing, NO_IMPORTER));

    const files: ConvertedFile[] = [];
    for (const { suffix, file: ref } of converted) files.push({ suffix, bytes: await context.loader.bytes(ref) });
    const offers: [FileRef, Part][] = [];
    const place = original && { file: original, offer: (...offer: [FileRef, Part]) => void offers.push(offer) };
    // A part may have its content in a file and its value in mod.json.
    const merged = new Map<string, Part>();
    for (const part of [...(await editor.import(file, files, skip, place)), ...parts]) {
      const key = changeKey({ ...target, action: 'part', kind: part.kind, name: part.name });
      merged.set(key, { ...part, content: part.content ?? merged.get(key)?.content });
    }
    for (const part of merged.values())
      if (!(await editor.isUnchanged(file, part))) found.changes.push(await changeOf(target, part, found.contents));
    for (const [{ path }, { kind, name, content }] of offers)
      if (content)
        (found.offered ??= []).push({ path, kind, name, content: new Blob([content]), hash: await hashOf(content) });
  }

  /** Several files may offer the same part. One that is as the original has it never displaces one that differs. */
  async function takeOffered(
    { target, offered = [] }: ImportRequest,
    bytes: Bytes,
    found: Imported,
    context: EditContext,
  ): Promise<void> {
    const file = await readForEditing(pathOf(target), bytes, context);
    const editor = await editorOf(file);
    for (const { kind, name, content } of offered) {
      const part = { kind, name, content: await bytesIn(content) };
      if (editor && !(await editor.isUnchanged(file, part)))
        found.changes.push(await changeOf(target, part, found.contents));
    }
  }

  return {
    /** A short hash of the first `length` bytes of each file. One that has changed since it was opened is like no other. */
    hashStarts: (files: FileRef[], length: number) =>
      Promise.all(files.map((file) => hashStart(file, length).catch(() => 'unreadable'))),

    hashOfBlob: async (blob: Blob) => hashOf(await bytesIn(blob)),

    /** A copy in memory, which stays readable when an install replaces the file on disk. */
    async copyOf(file: FileRef) {
      const bytes = await host.loader().bytes(file);
      return { blob: new Blob([bytes]), hash: await hashOf(bytes) };
    },

    async build(name: string, original: Input, changes: ChangeSet, edition?: string) {
      const { data, ...built } = await buildFile(name, await dataOf(original), changes, contextFor(edition));
      return { ...built, bytes: data && (await asBytes(data)) };
    },

    /** The same, as a Blob that the tree can hand to any worker without copying it. */
    async buildBlob(name: string, original: Input, changes: ChangeSet, edition?: string) {
      const { data, ...built } = await buildFile(name, await dataOf(original), changes, contextFor(edition));
      return { ...built, blob: data && asBlob(data) };
    },

    async compare(target: Target, name: string, before: Input, after: Input, edition?: string): Promise<ChangeSet> {
      const contents: ContentMap = new Map();
      const changes = await compareBytes(
        target,
        name,
        await bytesOf(before),
        await bytesOf(after),
        contents,
        contextFor(edition),
      );
      return { changes, contents };
    },

    /** The bytes of a file or entry beneath the user's own work. */
    async underlying({ name, original, changes }: Underlay, entry: string | undefined, edition?: string) {
      const context = contextFor(edition);
      return builtBytesOf(name, await buildFile(name, await dataOf(original), changes, context), entry, context);
    },

    /** The changes for these parts. Those that would leave `below` as it is come apart, as `undone`. */
    async partChanges(target: Target, name: string, below: Bytes, parts: Part[], edition?: string) {
      const file = await readForEditing(name, below, contextFor(edition));
      const editor = await editorOf(file);
      if (!editor) throw new Error(`${name} has no parts that can be changed.`);
      const found: ChangeSet & { undone: Change[] } = { changes: [], undone: [], contents: new Map() };
      for (const part of parts) {
        const isUnchanged = await editor.isUnchanged(file, part);
        (isUnchanged ? found.undone : found.changes).push(
          await changeOf(target, part, isUnchanged ? new Map() : found.contents),
        );
      }
      return found;
    },

    packFolder: (name: string, files: { path: string; file: FileRef }[]) =>
      host.context.game.packFolder(name, files, host.loader()),

    /** Why the game could not read `content` under this name, or use it in the place of `old`. */
    async unreadableFault(name: string, content: Input, old?: FileRef) {
      const read = async (input: Input) =>
        readForEditing(name, (await bytesOf(input)) ?? new Uint8Array(0), contextFor(undefined));
      const file = await read(content);
      return unreadableFault(file) ?? (old && replacedModelFault(file, await read(old)));
    },

    /** Compares what a mod holds for one file with the original. What is equal is no change. */
    async importChanges(request: ImportRequest, edition?: string): Promise<Imported> {
      const { target, converted, parts, madeAgainst } = request;
      const context = contextFor(edition);
      const found: Imported = { changes: [], contents: new Map(), notes: [] };
      try {
        const [original, whole] = [await bytesOf(request.original), await bytesOf(request.whole)];
        if (whole) found.changes = await compareBytes(target, pathOf(target), original, whole, found.contents, context);
        if (!original) found.notes.push(...(await limitNotes(request, whole, context)));
        const base = found.changes.some(({ action }) => action === 'replace') ? whole : original;
        if (!base) found.notes.push(['', NO_SUCH_FILE]);
        else if (converted.length + parts.length > 0) await importParts(request, base, found, context);
        else if (request.offered) await takeOffered(request, base, found, context);
        if (original && madeAgainst && madeAgainst !== (await hashOf(original)))
          found.notes.push(['', 'The mod was made against another version of this file, so look at the result.']);
        return await withoutRefused(found, target, original, context);
      } catch (error) {
        const { kind, message } = toProblem(error);
        // The file may be readable again later. If this were only a note, the mod would be stored without these changes for good.
        if (kind === 'unreadable')
          throw new Error(`${pathOf(target)}: ${message} Then add the mod again.`, { cause: error });
        return { changes: [], contents: new Map(), notes: [['', message]] };
      }
    },

    /** The files that stand for these changes to one original's parts, without those that change nothing. */
    async exportChanges(
      original: FileRef,
      changes: PartChange[],
      contents: ContentMap,
      edition?: string,
    ): Promise<ExportedParts & { hash: Hash }> {
      const context = contextFor(edition);
      const file = await readForEditing(original.name, await context.loader.bytes(original), context);
      const editor = changes.length > 0 ? await editorOf(file) : undefined;
      const parts: Part[] = [];
      for (const change of changes) {
        const part = await partOf(change, contents);
        if (!(await editor?.isUnchanged(file, part))) parts.push(part);
      }
      if (!editor && parts.length > 0) throw new Error(`${original.name} has no parts that can be changed.`);
      const exported = editor && parts.length > 0 ? await editor.export(file, parts) : { files: [], rest: [] };
      return { ...exported, hash: await hashOf(file.bytes) };
    },
  };
}
