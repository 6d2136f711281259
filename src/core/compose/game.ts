import type { Bytes, FileRef } from '../assets/address';
import type { Asset, Contents } from '../assets/asset';
import type { AssetSummary } from '../assets/asset-summary';
import type { Mesh, Model } from '../assets/model';
import type { Problem } from '../assets/problem';
import type { Format } from '../formats/format';
import type { FormatRegistry } from '../formats/registry';
import type { GameLayout } from '../library/game-layout';
import type { Loader } from './loader';
import type { PartEditor } from './part-editor';
import type { Reach } from './textures';

/** What a game needs of one part of a model, and does with it. */
export interface PartRules {
  /** Whether new objects that belong to no other part are joined to this one. */
  isBody?: boolean;
  /** Whether the game spins it about its frame. */
  spins?: boolean;
  /** Whether it must keep some triangles. */
  isNeeded?: boolean;
  /** Whether the game may use its vertices without its frame, so that a move must go into them. */
  ignoresFrame?: boolean;
  mostTriangles?: number;
}

/** Everything that a game adds to the core. */
export interface Game extends GameLayout {
  /** Its own formats, which are tried before the core's. */
  formats: Format[];
  textures: {
    /** The paths of the dictionaries that any model may use. */
    shared: RegExp;
    /** The lower-case names of textures that the game makes itself, so that no file needs to have them. */
    supplied: string[];
  };
  /** Gives what was just read from one file the meaning that it has in this game. It changes `contents` in place. */
  interpret(contents: Contents): void;
  /** Adds what only the game knows how to find in other files. */
  complete(contents: Contents, file: FileRef, loader: Loader, reach: Reach): Promise<Contents>;
  /** Describes an asset of one of the game's own kinds, if there is anything to say of it. */
  summarise(asset: Asset): AssetSummary | undefined;
  /** Says why the game could not read these contents under the file's name, if that is so. */
  misnamedProblem(
    formats: FormatRegistry,
    /** Without a path, it is taken to be one of the game's own files. */
    file: { name: string; path?: string },
    contents: Contents,
  ): Problem | undefined;
  /** Says which of the game's limits an intact file exceeds. */
  limitsExceeded(contents: Contents, file: FileRef, loader: Loader): Promise<string[]>;

  /** The editors that formats name, each loaded when it is first needed. */
  editors: Partial<Record<string, () => Promise<PartEditor>>>;
  /** The rules for the parts of a model in which each has a job of its own, such as a car. Undefined for any other. */
  modelRules(model: Model): ((mesh: Mesh) => PartRules) | undefined;
  /** Why the game could not use a whole new model in the place of `old`, if it could not. */
  modelFault(model: Model, old: Model): string | undefined;
  /** Whether the game draws this model by its first atomic alone, so that a large shape cannot be split among several. */
  drawsOnlyFirstPart(model: FileRef, loader: Loader): Promise<boolean>;
  /** The rate at which the game plays the waves of a dictionary, whatever rate they store. */
  waveRate: number;
  /** Why a stranger's file of this name is a script that could reach beyond the game, if it is. */
  scriptFault(name: string, bytes: Bytes): string | undefined;
  /** How an archive's table spells the name of a new entry. */
  storedName(name: string): string;
  /** Why the game would refuse an archive of these entries. Those at the places in `kept` are as the game shipped them. */
  archiveFaults(names: string[], kept: ReadonlySet<number>, edition: string | undefined): string[];
  /** Packs a folder that has an `archiveManifest`. The paths of `files` start in that folder. */
  packFolder(
    name: string,
    files: { path: string; file: FileRef }[],
    loader: Loader,
  ): Promise<{ name: string; bytes: Bytes }>;
}
