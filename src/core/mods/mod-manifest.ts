// mod.json: what a mod says of itself, and the changes that no file can say.
import * as v from 'valibot';
import type { Bytes } from '../assets/address';
import { userJson } from '../importers/user-text';
import { parseVersioned } from './schemas';

export const MOD_MANIFEST = 'mod.json';

/** People write a version as a number as often as not. */
const text = v.optional(
  v.pipe(
    v.union([v.string(), v.number()]),
    v.transform((value) => String(value).trim()),
  ),
);
const path = v.pipe(
  v.string(),
  v.transform((value) => value.trim().replaceAll('\\', '/')),
);

const word = v.pipe(v.string(), v.trim());

const manifest = v.object({
  format: v.optional(v.literal(1), 1),
  name: text,
  description: text,
  author: text,
  version: text,
  game: text,
  delete: v.optional(v.array(path), []),
  rename: v.optional(v.array(v.object({ path, to: path })), []),
  parts: v.optional(v.array(v.object({ path, kind: word, name: word, value: v.optional(v.unknown()) })), []),
  /** The hash of each original file or entry that the mod changes, by path. */
  madeAgainst: v.optional(v.record(v.string(), v.string()), {}),
});

export type ModManifest = v.InferOutput<typeof manifest>;

export const EMPTY_MANIFEST: ModManifest = v.parse(manifest, {});

/** `notes` name the fields that mean nothing here, since one may be misspelt. */
export function readModManifest(bytes: Bytes, modName: string): { manifest: ModManifest; notes: string[] } {
  const what = `${MOD_MANIFEST} of ${modName}`;
  let value: unknown;
  try {
    value = userJson(bytes);
  } catch (error) {
    throw new Error(`${what} cannot be read. ${error instanceof Error ? error.message : ''}`);
  }
  if (!v.is(v.record(v.string(), v.unknown()), value) || Array.isArray(value))
    throw new Error(`${what} must be a JSON object.`);
  const spellings = new Map(Object.keys(manifest.entries).map((key) => [key.toLowerCase(), key]));
  const fields = Object.fromEntries(
    Object.entries(value).map(([key, field]) => [spellings.get(key.trim().toLowerCase()) ?? key, field ?? undefined]),
  );
  const format = fields.format === undefined ? 1 : Number(fields.format);
  const subject = typeof fields.name === 'string' ? `${MOD_MANIFEST} of the mod “${fields.name}”` : what;
  const unknown = Object.keys(fields).filter((key) => !Object.hasOwn(manifest.entries, key));
  return {
    manifest: parseVersioned(manifest, { ...fields, format }, subject),
    notes: unknown.map((key) => `${MOD_MANIFEST}: “${key}” is not one of its fields, and is ignored.`),
  };
}

export function writeModManifest(fields: ModManifest): Bytes {
  const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);
  const kept = Object.entries(fields).filter(([, value]) => !isEmpty(value));
  return new TextEncoder().encode(`${JSON.stringify(Object.fromEntries(kept), null, 2)}\n`);
}
