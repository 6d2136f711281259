// What becomes of the files of a disc image that ends too soon, as an interrupted download or copy does.
import type { Member } from '../assets/archive';
import type { FormatFile } from './format';

/**
 * The size of a file of which the image has room for `available` bytes. A file with none of its bytes keeps its stated
 * size, so that opening it fails instead of giving an empty file.
 */
export function cutToImage(stated: number, available: number): Pick<Member, 'size' | 'problem'> {
  if (stated === 0 || stated <= available) return { size: stated };
  const there = available > 0 ? `only ${available}` : 'none';
  const message = `its disc image is cut short, and holds ${there} of its ${stated} bytes.`;
  return { size: available > 0 ? available : stated, problem: { kind: 'damaged', message } };
}

export function warnOfCutFiles(image: FormatFile, members: Member[]): void {
  const cut = members.filter(({ problem }) => problem);
  if (cut.length === 0) return;
  const message = `the image is cut short, which costs all or part of ${cut.length} of its files, such as ${cut[0].name}.`;
  image.warn({ kind: 'damaged', offset: image.source.size, message });
}
