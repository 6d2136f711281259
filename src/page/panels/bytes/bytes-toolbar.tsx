import { type ReactNode, useRef, useState } from 'react';
import type { FileRef, Packing } from '../../../core/assets/address';
import { hex } from '../../../core/assets/problem';
import { type FileEntry, fileRef, nextRevision } from '../../../core/library/entry';
import { open } from '../../state/library';
import { attempt, notify } from '../../state/notices';
import { save } from '../../state/saving';
import { workspace } from '../../state/workspace';
import { Actions, SaveButton } from '../common/actions';
import { optionsOf, Select, Tool, ToolGroup } from '../common/controls';
import type { ByteSelection } from './hex-view';
import { RawPixels, RawSound } from './raw-dialog';

type Needle = 'text' | 'hex' | 'UTF-16';

function bytesToFind(text: string, kind: Needle): Uint8Array {
  if (kind === 'UTF-16')
    return new Uint8Array(Uint16Array.from(text.split(''), (letter) => letter.charCodeAt(0)).buffer);
  if (kind === 'text')
    return /[^\0-\xff]/.test(text)
      ? new TextEncoder().encode(text)
      : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  const digits = text.replace(/0x|[\s,]/gi, '');
  if (!/^([\da-f]{2})+$/i.test(digits)) throw new Error('Hex bytes are pairs of digits, such as 10 00 FF.');
  return Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** The selected bytes as a file. If only one byte is selected, the range runs from there to the end. */
function rangeOf(entry: FileEntry, { anchor, cursor }: ByteSelection): FileRef {
  const offset = Math.min(anchor, cursor);
  const size = anchor === cursor ? entry.size - offset : Math.abs(anchor - cursor) + 1;
  const { origin, steps } = entry.address;
  return {
    path: entry.path,
    name: `${entry.name} at ${hex(offset)}`,
    size,
    revision: nextRevision(),
    address: { origin, steps: [...steps, { kind: 'range', offset, size }] },
  };
}

export function BytesToolbar({
  entry,
  selection,
  onSelect,
}: {
  entry: FileEntry;
  selection: ByteSelection;
  onSelect: (selection: ByteSelection) => void;
}): ReactNode {
  const [kind, setKind] = useState<Needle>('text');
  const [raw, setRaw] = useState<{ View: typeof RawPixels; range: FileRef }>();

  const lastFound = useRef<number>(undefined);

  function goTo(text: string): void {
    const offset = Number(/[a-f]/i.test(text) && !/^0x/i.test(text) ? `0x${text}` : text);
    if (Number.isInteger(offset) && offset >= 0 && offset < entry.size) onSelect({ anchor: offset, cursor: offset });
    else notify(`Enter an offset from 0 to ${entry.size - 1} (${hex(entry.size - 1)}).`, true);
  }
  async function find(text: string): Promise<void> {
    const wanted = bytesToFind(text, kind);
    const from = selection.cursor + Number(selection.cursor === lastFound.current);
    const offset = await workspace.run('action', (api) => api.findBytes(fileRef(entry), wanted, from));
    lastFound.current = offset;
    if (offset === undefined) notify(`${text} is not in this file.`);
    else onSelect({ anchor: offset + wanted.length - 1, cursor: offset });
  }
  const unpack = (packing: Packing) => (): void =>
    attempt(`unpack it as ${packing}`, async () => {
      const range = rangeOf(entry, selection);
      const file = new File(
        [await workspace.run('action', (api) => api.unpack(range, packing))],
        `${range.name} unpacked`,
        {
          lastModified: 0,
        },
      );
      open(() => Promise.resolve([{ path: file.name, file }]));
    });

  return (
    <div className="toolbar">
      <Actions>
        <SaveButton
          what="range"
          title="The selected bytes, or everything from the cursor to the end"
          onClick={() =>
            save(`${rangeOf(entry, selection).name}.bin`, (api) => api.exactBytes(rangeOf(entry, selection)))
          }
        />
      </Actions>
      <input
        type="text"
        size={12}
        aria-label="Go to offset"
        placeholder="Go to 0x…"
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && goTo(currentTarget.value.trim())}
      />
      <Select label="Find" value={kind} options={optionsOf<Needle>(['text', 'hex', 'UTF-16'])} onChange={setKind} />
      <input
        type="text"
        size={16}
        aria-label="What to find"
        placeholder="Enter finds the next"
        onKeyDown={({ key, currentTarget: { value } }) =>
          key === 'Enter' && value && attempt('find that', () => find(value))
        }
      />
      <ToolGroup>
        <span className="muted">Range as</span>
        <Tool label="Unpack as zlib" text="zlib" onClick={unpack('zlib')} />
        <Tool label="Unpack as LZSS" text="LZSS" onClick={unpack('lzss')} />
        <Tool
          label="View as pixels"
          text="pixels"
          onClick={() => setRaw({ View: RawPixels, range: rangeOf(entry, selection) })}
        />
        <Tool
          label="Hear as sound"
          text="sound"
          onClick={() => setRaw({ View: RawSound, range: rangeOf(entry, selection) })}
        />
      </ToolGroup>
      {raw && <raw.View range={raw.range} onClose={() => setRaw(undefined)} />}
    </div>
  );
}
