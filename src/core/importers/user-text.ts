import { toProblem } from '../assets/problem';

/** The text of a file that a user has saved. It must be UTF-8: `advice` says how to save it so. */
export function userText(bytes: Uint8Array, advice: string): string {
  const text = new TextDecoder().decode(bytes);
  // A real U+FFFD is three bytes, which one that stands for bad bytes is not.
  const isClean =
    !text.includes('\0') &&
    new TextEncoder().encode(text).length === bytes.length - (bytes[0] === 0xef && bytes[1] === 0xbb ? 3 : 0);
  if (!isClean) throw new Error(`It is not UTF-8. ${advice}`);
  return text;
}

/** The value in a JSON file that a user has saved. */
export function userJson(bytes: Uint8Array): unknown {
  const text = userText(bytes, 'Save it again with the encoding UTF-8.');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`It is not valid JSON: ${toProblem(error).message.replace(/\s+/g, ' ')}`);
  }
}
