// What becomes of the files of a disc image that ends too soon, as an interrupted download or copy does.
import type { Step } from '../assets/address';
import type { Member } from '../assets/archive';
import type { FormatFile } from './format';

export const COPY_AGAIN = 'Copy or download it again.';

/**
 * A file of which the image has room for `available` bytes. `stepFor` leads to as many of them as it is given. A file with
 * none of its bytes keeps its stated size, and opening it fails instead of giving an empty file.
 */
export function cutToImage(
  stated: number,
  available: number,
  stepFor: (size: number) => Step,
): Pick<Member, 'size' | 'problem' | 'steps'> {
  if (stated === 0 || stated <= available) return { size: stated, steps: [stepFor(stated)] };
  const there = available > 0 ? `only ${available}` : 'none';
  const message = `its disc image is cut short, and holds ${there} of its ${stated} bytes.`;
  const problem = { kind: 'damaged', message } as const;
  if (available > 0) return { size: available, problem, steps: [stepFor(available)] };
  return { size: stated, problem, steps: [{ kind: 'lost', message }] };
}

export function warnOfCutFiles(image: FormatFile, members: Member[]): void {
  const cut = members.filter(({ problem }) => problem);
  if (cut.length === 0) return;
  const message = `the image is cut short, which costs all or part of ${cut.length} of its files, such as ${cut[0].name}. ${COPY_AGAIN}`;
  image.warn({ kind: 'damaged', offset: image.source.size, message });
}
