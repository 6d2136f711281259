// Shows what a GLB would do to a model, before anything changes.
import type { Bytes, FileRef } from '../../assets/address';
import { groupBy } from '../../assets/group-by';
import type { ModelNode } from '../../assets/model';
import { type Scene, sceneOf } from '../../assets/scene';
import type { Loader } from '../../compose/loader';
import type { EditedFile, Part } from '../../compose/part-editor';
import { completeScene } from '../../compose/scene';
import { sceneTexture } from '../../compose/textures';
import { bytesSource } from '../../formats/binary/source';
import { sameBytes } from '../../formats/binary/writer';
import { DEFAULT_SAMPLER } from '../../formats/renderware/textures/pc-dictionary';
import { hasSamePixels, topLevel } from '../texture-storage';
import { ownerOf } from './apply-parts';
import { someOf } from './assign-objects';
import { type EditedModel, modelOf } from './edited-model';
import { type ImportPlan, partsOf, planImport } from './import-plan';
import { differences, ownLook, textureNamesOf } from './looks';
import { applyStrictly } from './model-editor';
import type { ImportChoices, ModelOffer, PartDifference, PartSummary } from './model-offer-types';
import { COLOUR, materialName, POSITION, SHAPE, splitMaterialName, TEXTURE_NAME } from './model-part';
import { placeImages, readImage } from './model-textures';
import { triangleCount } from './shape';

/** A model in the tree, with the file that its parts are applied to. */
export interface OfferTarget {
  file: FileRef;
  base: EditedFile;
}

const shownModelOf = async (file: FileRef, loader: Loader): Promise<EditedModel> =>
  modelOf({ contents: await loader.read(file), loader });

/** `parts`, with one that changes nothing for all else of the named parts. Those take back the user's earlier changes. */
function withResets(parts: Part[], names: string[], shown: EditedModel): Part[] {
  const resets = names.flatMap((name): Part[] => [
    { kind: SHAPE, name },
    { kind: POSITION, name },
    ...(shown.find(name)?.mesh.materials ?? []).flatMap((_, slot) =>
      [COLOUR, TEXTURE_NAME].map((kind) => ({ kind, name: materialName(name, slot) })),
    ),
  ]);
  return [...new Map([...resets, ...parts].map((part) => [`${part.kind}\n${part.name}`, part])).values()];
}

/** The same change for another paint, which keeps the colours and textures that make it that paint. */
async function editOfPaint(paint: OfferTarget, parts: Part[], names: string[], model: EditedModel, warnings: string[]) {
  const other = modelOf(paint.base);
  const isShared = ({ kind, name }: Part): boolean => {
    const { part = '', slot = -1 } = splitMaterialName(name) ?? {};
    const [here, there] = [model, other]
      .map((one) => one.find(part))
      .map((own) => own?.mesh.materials[slot] && ownLook(own, slot));
    return (
      kind === SHAPE ||
      kind === POSITION ||
      (!!here && !!there && !((kind === COLOUR ? 'colour' : 'texture') in differences(here, there)))
    );
  };
  const lacked = [...new Set(parts.map(ownerOf))].filter(
    (name) => other.find(name)?.mesh.materials.length !== model.find(name)?.mesh.materials.length,
  );
  if (lacked.length > 0)
    warnings.push(`${paint.file.name} is built differently, so these parts of it stay as they are: ${someOf(lacked)}.`);
  const fitting = parts.filter((part) => !lacked.includes(ownerOf(part)));
  const own = fitting.filter(isShared);
  if (own.length < fitting.length)
    warnings.push('A colour or texture that differs from paint to paint is changed only in this one.');
  await applyStrictly(paint.base, own);
  // A paint's own colours may be the user's work too, so only shapes and positions are taken back.
  const resets = withResets(
    own,
    names.filter((name) => other.find(name) && !lacked.includes(name)),
    { ...other, find: () => undefined },
  );
  return { file: paint.file, parts: resets };
}

function summariesOf({ parts }: EditedModel, { found, deleted }: ImportPlan): PartSummary[] {
  return parts.map((part) => {
    const own = found.get(part);
    const looks = [...(own?.looks.values() ?? [])];
    const flags: [PartDifference, unknown][] = [
      ['shape', own?.shape],
      ['position', own?.position],
      ['colour', looks.some((look) => 'colour' in look)],
      ['texture', looks.some((look) => 'texture' in look)],
    ];
    const changes = flags.filter(([, isSet]) => isSet).map(([change]) => change);
    const [isDeleted, trianglesBefore] = [deleted.includes(part), part.mesh.indices.length / 3];
    return {
      name: part.name,
      status: isDeleted ? 'deleted' : !own ? 'absent' : changes.length > 0 ? 'changed' : 'unchanged',
      changes,
      trianglesBefore,
      trianglesAfter: isDeleted ? 0 : own?.shape ? triangleCount(own.shape) : trianglesBefore,
      isHidden: part.node.isHidden ?? false,
      canBeDeleted: !part.isNeeded,
    };
  });
}

/** A plan counts from the original, so a GLB that was applied before still has changes in it. */
const asAlreadyMade = (part: PartSummary): PartSummary =>
  part.status === 'changed'
    ? { ...part, status: 'unchanged', changes: [], trianglesBefore: part.trianglesAfter }
    : part;

/** The new model's nodes. The parts that the GLB leaves alone are as they are shown, with the user's earlier changes. */
function previewNodes(after: EditedModel, shown: EditedModel, untouched: string[]): ModelNode[] {
  const nodes = [...after.model.nodes];
  for (const name of untouched) {
    const [part, now] = [after.find(name), shown.find(name)];
    if (!part || !now) continue;
    nodes[nodes.indexOf(part.node)] = { ...part.node, mesh: now.mesh };
    if (part.hasOwnFrame)
      nodes[part.node.parent] = { ...nodes[part.node.parent], matrix: shown.model.nodes[now.node.parent].matrix };
  }
  return nodes;
}

/** The pictures that are new, or that differ from the textures that are shown. */
async function changedTextures({ images, warnings }: ImportPlan, { file, base }: OfferTarget, shown: EditedModel) {
  const changed = [];
  const inUse = new Set(textureNamesOf(shown).map((name) => name.toLowerCase()));
  for (const placed of await placeImages(images, file, textureNamesOf(modelOf(base)), base.loader)) {
    const { image, old } = placed;
    const top = topLevel((await readImage(image, base.loader)).picture, old?.picture, true);
    if (old && hasSamePixels(top, old.picture.levels[0])) continue;
    if (old && !inUse.has(image.name.toLowerCase()))
      warnings.push(
        `The picture “${image.name}” replaces a texture that other models may use. To keep both, rename the picture.`,
      );
    if ([top.width, top.height].some((side) => side & (side - 1)))
      warnings.push(
        `The picture “${image.name}” is ${top.width} × ${top.height}. Old graphics cards need sides that are powers of two.`,
      );
    changed.push({ ...placed, top });
  }
  return changed;
}

export async function offerModel(
  target: OfferTarget,
  glb: Bytes,
  choices: ImportChoices,
  paints: OfferTarget[],
): Promise<ModelOffer<Scene>> {
  const { file, base } = target;
  const { loader } = base;
  const [model, shown] = [modelOf(base), await shownModelOf(file, loader)];
  if (base.loader.formats.byId(base.contents.format?.id)?.editor !== 'models')
    throw new Error(`${file.name} is not a DFF whose parts can be replaced.`);
  const plan = await planImport(base, glb, choices, file);
  const parts = await partsOf(plan);
  const bytes = await applyStrictly(base, parts);
  const textures = await changedTextures(plan, target, shown);

  const touched = [...plan.found.keys(), ...plan.deleted].map(({ name }) => name);
  const edits = [{ file, parts: withResets(parts, touched, shown) }];
  const changedNames = [...new Set(parts.map(ownerOf))];
  for (const paint of paints.filter((other) => other.file.path !== file.path))
    edits.push(await editOfPaint(paint, parts, changedNames, model, plan.warnings));
  for (const own of groupBy(textures, ({ dictionary }) => dictionary.path).values())
    edits.push({ file: own[0].dictionary, parts: own.map(({ part }) => part) });

  const contents = await loader.readSource(file.name, bytesSource(bytes));
  const after = modelOf({ contents, loader });
  if (after.parts.length > model.parts.length)
    plan.warnings.push(
      `It has more vertices than one mesh can hold, so it is split into ${1 + after.parts.length - model.parts.length} meshes.`,
    );
  const untouched = model.parts.map(({ name }) => name).filter((name) => !touched.includes(name));
  const nodes = previewNodes(after, shown, untouched);
  const preview = await completeScene(sceneOf([{ name: file.name, model: { nodes } }]), file, [], loader, 'far');
  for (const { image, old, top, dictionary } of textures) {
    const picture = {
      name: image.name,
      depth: '32-bit',
      platform: 'PC' as const,
      sampler: DEFAULT_SAMPLER,
      ...old?.picture,
      levels: [top],
    };
    preview.textures.set(image.name.toLowerCase(), sceneTexture(picture, dictionary.path));
  }
  preview.missingTextures = preview.missingTextures.filter((name) => !preview.textures.has(name.toLowerCase()));

  const isChanged =
    textures.length > 0 || (paints.length > 0 && parts.length > 0) || !sameBytes(bytes, await loader.bytes(file));
  const summaries = summariesOf(model, plan);
  return {
    edits,
    isChanged,
    isAssembly: model.isAssembly,
    isNewShape: plan.isNewShape,
    parts: isChanged ? summaries : summaries.map(asAlreadyMade),
    objects: plan.objects,
    textures: textures.map(({ image, dictionary, old }) => ({
      name: image.name,
      dictionary: dictionary.path,
      isNew: !old,
    })),
    warnings: [...new Set(plan.warnings)],
    preview,
  };
}
