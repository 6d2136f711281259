import type { Bytes } from '../assets/address';
import { viewOf } from './binary/reader';
import { rangeSource, type Source } from './binary/source';
import type { Probe } from './format';

const HEAD_SIZE = 0x1000;

function probeWith(head: Bytes, name: string, source: Source): Probe {
  const view = viewOf(head);
  const others = new Map<string, Promise<Probe>>();
  return {
    name,
    size: source.size,
    head,
    source,
    word: (offset) => (offset + 4 <= head.length ? view.getUint32(offset, true) : -1),
    from(offset, headSize = HEAD_SIZE) {
      const rest = rangeSource(source, offset, Math.max(0, source.size - offset));
      if (offset + Math.min(headSize, rest.size) <= head.length)
        return Promise.resolve(probeWith(head.subarray(offset, offset + headSize), name, rest));
      const key = `${offset}+${headSize}`;
      const other = others.get(key) ?? probeOf(name, rest, headSize);
      others.set(key, other);
      return other;
    },
  };
}

export const probeOf = async (name: string, source: Source, headSize = HEAD_SIZE): Promise<Probe> =>
  probeWith(await source.read(0, headSize), name, source);
