// The shapes of everything that is stored or shared. Each has a version, and must still open in every later release.
import * as v from 'valibot';

const hash = v.pipe(v.string(), v.regex(/^[\da-f]{64}$/));
const target = { file: v.string(), entry: v.optional(v.string()) };

export const change = v.variant('action', [
  v.object({ ...target, action: v.literal('replace'), content: hash }),
  v.object({ ...target, action: v.literal('delete') }),
  v.object({ ...target, action: v.literal('rename'), to: v.string() }),
  v.object({
    ...target,
    action: v.literal('part'),
    kind: v.string(),
    name: v.string(),
    value: v.optional(v.unknown()),
    content: v.optional(hash),
  }),
]);

const mod = {
  name: v.string(),
  description: v.optional(v.string()),
  author: v.optional(v.string()),
  version: v.optional(v.string()),
  game: v.optional(v.string()),
  changes: v.array(change),
};

/** A file that is not there has no hash. */
const fileState = v.nullable(hash);

export const installRecord = v.object({
  format: v.literal(1),
  /** New for each install. */
  id: v.string(),
  /** False from before the first of the game's files is written until after the last. */
  isFinished: v.boolean(),
  mods: v.array(v.object(mod)),
  files: v.array(
    v.object({
      path: v.string(),
      original: fileState,
      written: fileState,
      /** What else the file may hold while the install is not finished. */
      earlier: v.optional(v.array(fileState), []),
    }),
  ),
  /** The folders that installs have made. */
  folders: v.array(v.string()),
});

export const storedWork = v.object({
  format: v.literal(1),
  /** The edition, or the name of what is no game, and a line for each original file. They tell whose work it is. */
  kind: v.string(),
  fingerprints: v.array(v.string()),
  /** `notes` say what the mod held that has no place in the game. */
  mods: v.array(v.object({ ...mod, isOn: v.boolean(), notes: v.array(v.string()) })),
  unsaved: v.array(change),
  /** The ids of the last installs that the list already reflects. */
  knownInstalls: v.array(v.string()),
  /** The mods that were in the game's folder when it was last seen. */
  installed: v.array(v.object(mod)),
});

/** Checks `value`, and names `what` it is in the error. A later `format` is refused by name. */
export function parseVersioned<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  what: string,
): v.InferOutput<Schema> {
  const { format } = v.is(v.object({ format: v.number() }), value) ? value : { format: 1 };
  if (format > 1) throw new Error(`${what} has format ${format}, and this viewer reads format 1. Update the viewer.`);
  const result = v.safeParse(schema, value);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = v.getDotPath(issue);
  throw new Error(`${what} cannot be read${place ? ` at “${place}”` : ''}: ${issue.message}.`);
}
