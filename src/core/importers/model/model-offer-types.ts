import type { FileRef } from '../../assets/address';
import type { Scene } from '../../assets/scene';
import type { Part } from '../../compose/part-editor';

/** A model as it is shown, with the bytes that the user's parts are applied to. */
export interface ModelTarget {
  file: FileRef;
  base: Blob;
}

/** What the user chooses about a GLB. */
export interface ImportChoices {
  /** The parts to delete, among those that the GLB lacks. */
  deleted?: string[];
  /** The parts that each of these objects becomes, in place of where its name would put it. None leaves it out. */
  assigned?: Record<string, string[]>;
  /** Leaves a wholly new shape where the GLB has it, instead of standing it where the old one stood. */
  keepsPlace?: boolean;
}

export interface ModelOptions extends ImportChoices {
  /** A car's other paints, which get the same change. */
  paints?: ModelTarget[];
}

export type PartDifference = 'shape' | 'position' | 'colour' | 'texture';

/** What becomes of one part of the old model. */
export interface PartSummary {
  name: string;
  /** An `absent` part is not in the GLB, and stays as it is. */
  status: 'unchanged' | 'changed' | 'absent' | 'deleted';
  changes: PartDifference[];
  trianglesBefore: number;
  trianglesAfter: number;
  isHidden: boolean;
  /** False for a part that the game cannot do without. */
  canBeDeleted: boolean;
}

/** One object of the GLB. */
export interface ObjectSummary {
  /** Unique within the GLB. */
  name: string;
  triangles: number;
  /** Whether it has the name of a part. */
  isNamed: boolean;
  /** The parts that it goes into. None if it is left out. */
  parts: string[];
}

export interface TextureSummary {
  name: string;
  /** The path of the dictionary that it goes into. */
  dictionary: string;
  isNew: boolean;
}

/** What a GLB would do to a model. Nothing has changed yet. */
export interface ModelOffer<Preview = Scene> {
  /** The model, its other paints, and the dictionaries that get textures. They belong in one step. */
  edits: { file: FileRef; parts: Part[] }[];
  /** Whether the model or a texture would differ from what is shown now. */
  isChanged: boolean;
  /** Whether each part has a job of its own in the game, as a car's have, so that new objects must be assigned. */
  isAssembly: boolean;
  /** Whether no object has a part's name, so that the GLB replaces the whole model. */
  isNewShape: boolean;
  parts: PartSummary[];
  objects: ObjectSummary[];
  /** Only the new and the changed. */
  textures: TextureSummary[];
  warnings: string[];
  /** The model as it would be, with its textures. */
  preview: Preview;
}
