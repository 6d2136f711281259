import { toProblem } from '../assets/problem';

/** The text of a file that a user has saved. It must be UTF-8: `advice` says how to save it so. */
export function userText(bytes: Uint8Array, advice: string): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    // UTF-16 without a byte-order mark can be valid UTF-8, in which every other byte is zero.
    if (!text.includes('\0')) return text;
  } catch {
    // The decoder's own message gives no advice.
  }
  throw new Error(`It is not UTF-8. ${advice}`);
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
