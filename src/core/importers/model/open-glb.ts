// Opens a GLB, or says what to do about it in the program that made it.
import { Accessor, type Document, type GLTF, Logger, WebIO } from '@gltf-transform/core';
import { KHRMaterialsUnlit, KHRMeshQuantization, KHRTextureTransform } from '@gltf-transform/extensions';
import type { Bytes } from '../../assets/address';
import { checkLimit } from '../../formats/binary/limits';
import { viewOf } from '../../formats/binary/reader';

const SIGNATURE = 0x46546c67;
const HEADER_SIZE = 20;
const EXTENSIONS = [KHRMaterialsUnlit, KHRMeshQuantization, KHRTextureTransform];
const AS_GLB = 'In Blender, use File > Export > glTF 2.0 with the format “glTF Binary (.glb)”.';

export const damagedGlb = (what: string): Error => new Error(`The GLB is damaged: ${what}. Export it again.`);

function checkExtension(name: string): void {
  if (EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name)) return;
  if (/draco/i.test(name))
    throw new Error('The GLB is compressed with Draco. Export it again with “Compression” turned off.');
  if (/meshopt/i.test(name))
    throw new Error('The GLB is compressed with meshopt. Export it again without compression.');
  if (/texture_(webp|avif|basisu)/i.test(name))
    throw new Error('The GLB’s pictures are WebP, AVIF or KTX. Export it again with PNG or JPEG images.');
  throw new Error(`The GLB needs the extension ${name}, which the viewer does not read. Export it again without that.`);
}

/** The library trusts these numbers, and would allocate whatever they ask for. */
function checkRanges({ accessors = [], bufferViews = [], images = [] }: GLTF.IGLTF, available: number): void {
  if (bufferViews.some(({ byteOffset = 0, byteLength }) => !(byteOffset + byteLength <= available)))
    throw damagedGlb('some of its data is missing');
  // Each image is copied, even where several name the same bytes.
  let total = images.reduce((sum, { bufferView = -1 }) => sum + Math.abs(bufferViews[bufferView]?.byteLength ?? 0), 0);
  for (const { bufferView, byteOffset = 0, count, type, componentType } of accessors) {
    const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    total += Math.abs(size * count);
    if (bufferView === undefined) continue;
    const { byteLength, byteStride = size } = bufferViews[bufferView];
    if (!(byteOffset + (count - 1) * byteStride + size <= byteLength)) throw damagedGlb('some of its data is missing');
  }
  checkLimit('unpacked bytes', total);
}

/** Turns whatever a malformed file makes the parser throw into advice. */
async function parsing<Result>(parse: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await parse();
  } catch (error) {
    if (error instanceof TypeError || error instanceof SyntaxError || error instanceof RangeError)
      throw damagedGlb('its description does not fit its data');
    throw error;
  }
}

export async function openGlb(file: Bytes): Promise<Document> {
  checkLimit('bytes parsed at once', file.length);
  const view = viewOf(file);
  if (file.length < HEADER_SIZE || view.getUint32(0, true) !== SIGNATURE || view.getUint32(4, true) !== 2)
    throw new Error(`It is not a GLB of glTF 2.0. ${AS_GLB}`);
  if (view.getUint32(8, true) > file.length) throw damagedGlb('it is cut short');
  const jsonEnd = HEADER_SIZE + view.getUint32(12, true);
  return parsing(() => {
    const json = JSON.parse(new TextDecoder().decode(file.subarray(HEADER_SIZE, jsonEnd))) as GLTF.IGLTF;
    json.extensionsRequired?.forEach(checkExtension);
    const outside = [...(json.buffers ?? []), ...(json.images ?? [])].find(({ uri }) => uri !== undefined);
    if (outside)
      throw new Error(`The GLB keeps some of its data in another file, ${outside.uri?.slice(0, 60)}. ${AS_GLB}`);
    checkRanges(json, file.length - jsonEnd - 8);
    const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
    // The library makes typed arrays over the file's own buffer, which must therefore start with the file.
    return io.readBinary(file.byteOffset === 0 ? file : new Uint8Array(file));
  });
}
