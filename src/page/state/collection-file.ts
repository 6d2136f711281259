// A collection as a file, which is JSON. It names things in the game, and holds none of their content.
import * as v from 'valibot';
import type { Bytes } from '../../core/assets/address';
import { type Collected, checkItemCount, collected } from './collection-items';

const TYPE = 'Mashed Viewer collection';
const LARGEST_FILE_MB = 16;

const heading = v.object({ type: v.literal(TYPE), format: v.unknown(), items: v.optional(v.unknown()) });
const body = v.object({ items: v.array(collected) });

export function writeCollection(items: Collected[]): Bytes {
  return new TextEncoder().encode(
    `${JSON.stringify({ type: TYPE, format: 1, ...v.parse(body, { items }) }, null, 2)}\n`,
  );
}

/** Goes by the file's start alone, so that a damaged list is still known, and its fault is named when it is loaded. */
export const isCollection = async (file: Blob): Promise<boolean> =>
  (await file.slice(0, 200).text()).includes(JSON.stringify(TYPE));

export async function readCollection(file: Blob): Promise<Collected[]> {
  if (file.size > LARGEST_FILE_MB << 20) throw new Error(`It is over ${LARGEST_FILE_MB} MB, which no collection is.`);
  const bytes = await file.arrayBuffer();
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new Error(`A collection is JSON in UTF-8, and this is not. ${(error as Error).message}`, { cause: error });
  }
  if (!v.is(heading, json)) throw new Error('It is JSON, but not a collection that this page has saved.');
  if (json.format !== 1)
    throw new Error(`It has format ${JSON.stringify(json.format)}, and this version of the page reads only format 1.`);
  if (Array.isArray(json.items)) checkItemCount(json.items.length);
  const result = v.safeParse(body, json, { abortEarly: true });
  if (result.success) return result.output.items;
  const [issue] = result.issues;
  const [, index, ...field] = v.getDotPath(issue)?.split('.') ?? [];
  const place = index ? [`Item ${Number(index) + 1}`, ...field].join(', ') : 'Its list of items';
  throw new Error(`${place}: ${issue.message}.`);
}
