// The viewer opens a file by its content, but the game picks a reader by the name. This finds where the two differ.
import { assetOf, type Contents } from '../../../core/assets/asset';
import { sameName } from '../../../core/assets/names';
import type { Problem } from '../../../core/assets/problem';
import { nodesOf } from '../../../core/assets/scene';
import type { Format } from '../../../core/formats/format';
import type { FormatRegistry } from '../../../core/formats/registry';
import { CHUNK_RUN_FORMATS } from '../../../core/formats/renderware/chunk-run';
import { soundStream } from '../../../core/formats/renderware/sound/stream';
import { CAR_COLOURS } from '../assets/car';
import { knownTrack } from '../assets/known-names';

/** The game opens its speech and its music as streams, so a wave dictionary will not do for them. */
const STREAM_NAME = new RegExp(`^(${CAR_COLOURS.join('|')}|cdaudio)\\.rws$`, 'i');
/** Other programs keep unrelated data under these extensions. */
const COMMON_NAME = /\.(dat|ai|rep|cmp)$/i;
/** RenderWare's own tools give these extensions to any run of chunks. */
const SCENE_NAME = /\.(rws|dff)$/i;
/** The first byte of a compiled Lua script, which the game's Lua runs as it does source text. */
const COMPILED_LUA = 0x1b;

/** Whether a path lies where only Mashed's own files do: in one of its two data folders, in a PIZ, or among one language's voices. */
export const isGamePath = (path: string): boolean =>
  /(^|\/)toast(art|audio)\/|\.piz\/|(^|\/)(english|french|german|italian|spanish)\/[^/]*\.rws$/i.test(path);

function formatsNamed(name: string, formats: FormatRegistry): Format[] {
  const named = formats.all.filter(({ names }) => names.test(name));
  if (!named.includes(soundStream)) return named;
  // The game's effects, and each track's own sounds, are wave dictionaries.
  const isDictionary = sameName(name, 'permdict.rws') || knownTrack(name) !== undefined;
  return STREAM_NAME.test(name) ? [soundStream] : named.filter((format) => !isDictionary || format !== soundStream);
}

/** The engine passes over other chunks until it finds the one that it wants, so a file may hold more than its name says. */
function hasChunkFor({ id }: Format, contents: Contents): boolean {
  const scene = assetOf(contents, 'scene');
  const nodes = scene ? nodesOf(scene) : [];
  if (id === 'dff') return nodes.some(({ kind }) => kind === 'frame');
  if (id === 'bsp') return nodes.some(({ kind }) => kind === 'world');
  if (id === 'uva') return assetOf(contents, 'uv') !== undefined;
  return id === 'txd' && assetOf(contents, 'pictures') !== undefined;
}

function isReadAs(named: Format, found: Format, contents: Contents): boolean {
  if (found.id === 'lua' && !contents.failure)
    return assetOf(contents, 'script') !== undefined || assetOf(contents, 'text')?.bytes[0] === COMPILED_LUA;
  // A run of chunks that failed to read may hold the wanted chunk. Its failure is reported instead.
  if (found.id === 'scene') return contents.failure ? CHUNK_RUN_FORMATS.includes(named) : hasChunkFor(named, contents);
  // The bonus disc has bare TIMs under the names of its archives.
  if (named.id === 'npk' && found.id === 'tim') return true;
  return named === found || (CHUNK_RUN_FORMATS.includes(found) && hasChunkFor(named, contents));
}

/** Other programs are looser than the game: a JPEG named .png still opens, and `.rws` often holds a model. */
function isUsualElsewhere(name: string, named: Format, found: Format | undefined): boolean {
  if (COMMON_NAME.test(name)) return true;
  if (!found || found.id === 'lua') return false;
  if (found.names.test(name)) return true;
  return SCENE_NAME.test(name) ? CHUNK_RUN_FORMATS.includes(found) : found.kind === named.kind;
}

/**
 * Says why the game could not read `contents` as a file called `name`, if that is so. A damaged file of the right
 * format is not misnamed: its own failure and warnings tell of that.
 *
 * Pass `isInGame` as false for a file that may belong to another game, whose names promise less.
 */
export function misnamedProblem(
  formats: FormatRegistry,
  name: string,
  contents: Contents,
  isInGame = true,
): Problem | undefined {
  const { format, failure } = contents;
  if (failure && !format) return failure.code === 'misnamed' ? failure : undefined;
  const named = formatsNamed(name, formats);
  // The game parses no plain text file, so such a name promises nothing.
  if (named.length === 0 || named[0].id === 'text') return undefined;
  const found = formats.byId(format?.id);
  if (found && named.some((candidate) => isReadAs(candidate, found, contents))) return undefined;
  if (!isInGame && isUsualElsewhere(name, named[0], found)) return undefined;
  const content = !found ? 'of no known format' : found.id === 'lua' ? 'not ANSI or UTF-8 text' : `“${found.label}”`;
  return {
    kind: 'damaged',
    code: 'misnamed',
    message: `its name says “${named[0].label}”, but its content is ${content}.`,
  };
}
