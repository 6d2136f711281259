// The viewer opens a file by its content, but the game picks a reader by the name. This finds where the two differ.
import { assetOf, type Contents } from '../../../core/assets/asset';
import { sameName } from '../../../core/assets/names';
import type { Problem } from '../../../core/assets/problem';
import { text } from '../../../core/formats/common/text';
import type { Format } from '../../../core/formats/format';
import { lzssArchive } from '../../../core/formats/playstation/lzss-archive';
import { tim } from '../../../core/formats/playstation/tim';
import type { FormatRegistry } from '../../../core/formats/registry';
import { CHUNK_RUN_FORMATS, mixedScene } from '../../../core/formats/renderware/chunk-run';
import { soundStream } from '../../../core/formats/renderware/sound/stream';
import { CAR_COLOURS } from '../assets/car';
import { knownTrack } from '../assets/known-names';
import { lua } from './lua';

/** The game opens its speech and its music as streams, so a wave dictionary will not do for them. */
const STREAM_NAME = new RegExp(`^(${CAR_COLOURS.join('|')}|cdaudio)\\.rws$`, 'i');
/** RenderWare's own tools give these extensions to any run of chunks. */
const SCENE_NAME = /\.(rws|dff)$/i;
/** The first byte of a compiled Lua script, which the game's Lua runs as it does source text. */
const COMPILED_LUA = 0x1b;

/** Whether a path lies where only Mashed's own files do: in one of its data folders, in a PIZ, or among one language's voices. */
export const isGamePath = (path: string): boolean =>
  /(^|\/)(toastart|toastaudio|xboxdics)\/|\.piz\/|(^|\/)(english|french|german|italian|spanish)\/[^/]*\.rws$/i.test(
    path,
  );

function formatsNamed(name: string, formats: FormatRegistry): Format[] {
  const named = formats.all.filter(({ names }) => names.test(name));
  if (!named.includes(soundStream)) return named;
  // The game's effects, and each track's own sounds, are wave dictionaries.
  const isDictionary = sameName(name, 'permdict.rws') || knownTrack(name) !== undefined;
  return STREAM_NAME.test(name) ? [soundStream] : named.filter((format) => !isDictionary || format !== soundStream);
}

function isReadAs(named: Format, found: Format, contents: Contents): boolean {
  if (found === lua && !contents.failure)
    return assetOf(contents, 'script') !== undefined || assetOf(contents, 'text')?.bytes[0] === COMPILED_LUA;
  // The engine passes over other chunks until it finds the one that it wants, so a file may hold more than its name says.
  const hasChunk = named.isFoundIn?.(contents) ?? false;
  // A run of chunks that failed to read may hold the wanted chunk. Its failure is reported instead.
  if (found === mixedScene) return contents.failure ? CHUNK_RUN_FORMATS.includes(named) : hasChunk;
  // The bonus disc has bare TIMs under the names of its archives.
  if (named === lzssArchive && found === tim) return true;
  return named === found || (CHUNK_RUN_FORMATS.includes(found) && hasChunk);
}

/** Other programs are looser than the game: a JPEG named .png still opens, and `.rws` often holds a model. */
function isUsualElsewhere(name: string, named: Format, found: Format | undefined): boolean {
  if (named.hasGenericNames) return true;
  if (!found || found === lua) return false;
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
  if (named.length === 0 || named[0] === text) return undefined;
  const found = formats.byId(format?.id);
  if (found && named.some((candidate) => isReadAs(candidate, found, contents))) return undefined;
  if (!isInGame && isUsualElsewhere(name, named[0], found)) return undefined;
  const content = !found ? 'of no known format' : found === lua ? 'not ANSI or UTF-8 text' : `“${found.label}”`;
  return {
    kind: 'damaged',
    code: 'misnamed',
    message: `its name says “${named[0].label}”, but its content is ${content}.`,
  };
}
