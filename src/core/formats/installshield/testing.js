// Makes InstallShield cabinets for the tests and the benchmark. `unshield` reads what it makes.
import { createHash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import { concat, Writer } from '../binary/writer';

const START = 0x200;
/** After the descriptor's fields and its lists of 71 groups and 71 components. */
const GROUPS_AT = 0x276;
const GROUP_SIZE = 0x100;

/** The blocks differ in size, because nothing promises that they are alike. */
function pack(bytes, blockSizes) {
  const parts = [];
  for (let [at, count] = [0, 0]; at < bytes.length; count++) {
    const block = deflateRawSync(bytes.subarray(at, (at += blockSizes[count % blockSizes.length])));
    parts.push(new Writer().u16(block.length).finish(), block);
  }
  return concat(parts);
}

const scramble = (bytes) =>
  bytes.map((byte, at) => {
    const sum = (byte + (at % 71)) & 255;
    return ((sum << 2) | (sum >> 6)) ^ 0xd5;
  });

/** Fills volumes in turn, splitting a file wherever one is full. Adds each file's `flags` and `parts`. */
function fillVolumes(files, volumeSize, blockSizes) {
  const volumes = [[]];
  let used = 0;
  for (const file of files) {
    const packed = file.isStored ? file.bytes : pack(file.bytes, blockSizes);
    const stored = file.isScrambled ? scramble(packed) : packed;
    file.parts = [];
    file.storedSize = stored.length;
    for (let at = 0; file.link === undefined && (at < stored.length || file.parts.length === 0); ) {
      if (used === volumeSize) [used] = [0, volumes.push([])];
      const bytes = stored.subarray(at, at + volumeSize - used);
      file.parts.push({ index: file.index, volume: volumes.length, offset: START + used, bytes });
      volumes.at(-1).push(file.parts.at(-1));
      [at, used] = [at + bytes.length, used + bytes.length];
    }
    file.flags = (file.parts.length > 1 ? 1 : 0) | (file.isScrambled ? 2 : 0) | (file.isStored ? 0 : 4);
  }
  return volumes;
}

function writeVolume(parts, start) {
  const ends = [parts[0], parts.at(-1)];
  const header = start(0).u64(START).u32(ends[0].index, ends[1].index);
  for (const { offset, bytes } of ends) header.u64(offset, bytes.length, bytes.length);
  return concat([header.padTo(START).finish(), ...parts.map(({ bytes }) => bytes)]);
}

function writeHeader(files, start, encoding) {
  const text = (name) => Buffer.from(`${name}\0`, encoding);
  const folderOf = ({ path }) => path.split('/').slice(0, -1).join('\\');
  const folders = [...new Set(files.map(folderOf))];
  const recordsAt = (folders.length + files.length) * 4;
  const names = [];
  let namesEnd = recordsAt + files.length * 0x57;
  const nameOffset = (name) => {
    names.push(text(name));
    return (namesEnd += names.at(-1).length) - names.at(-1).length;
  };
  const table = new Writer().u32(...folders.map(nameOffset)).zeros(files.length * 4);
  for (const file of files) {
    const [{ offset, volume } = { offset: START, volume: 1 }] = file.parts;
    table.u16(file.flags | (file.isSkipped ? 8 : 0)).u64(file.bytes.length, file.storedSize, offset);
    table.bytes(createHash('md5').update(file.bytes).digest()).zeros(16);
    table.u32(nameOffset(file.path.split('/').at(-1))).u16(folders.indexOf(folderOf(file)));
    table.zeros(12).u32(file.link ?? 0, 0);
    table.u8(file.link === undefined ? 0 : 1).u16(volume);
  }

  const groupOf = ({ group = 'Files' }) => group;
  const groups = [...new Set(files.map(groupOf))];
  const tableAt = GROUPS_AT + groups.length * GROUP_SIZE;
  const descriptor = new Writer().zeros(12).u32(tableAt, 0, namesEnd, namesEnd, folders.length, 0, 0);
  descriptor.u32(files.length, recordsAt).zeros(14).u32(GROUPS_AT).padTo(GROUPS_AT);
  for (const [index, group] of groups.entries()) {
    const at = GROUPS_AT + index * GROUP_SIZE;
    const own = files.filter((file) => groupOf(file) === group);
    descriptor.u32(at + 42, at + 12, index + 1 < groups.length ? at + GROUP_SIZE : 0, at + 42).zeros(18);
    descriptor.u32(own[0].index, own.at(-1).index).bytes(text(group));
    descriptor.zeros(GROUP_SIZE - 42 - text(group).length);
  }
  return concat([start(tableAt).padTo(START).finish(), descriptor.finish(), table.finish(), ...names]);
}

/**
 * Each file has a `path` and `bytes`, and may have `isStored`, `isScrambled`, `isSkipped`, a `group`, or the index of
 * another as its `link`. Gives the header and the volumes by their names.
 */
export function writeCabinets(files, { volumeSize = 2 ** 30, blockSizes = [60_000], version = 0x0100600c } = {}) {
  const placed = files.map((file, index) => ({ ...file, index }));
  const start = (descriptorSize) => new Writer().name('ISc(').u32(version, 0, START, descriptorSize);
  const volumes = fillVolumes(placed, volumeSize, blockSizes).map((parts) => writeVolume(parts, start));
  const isUnicode = version >>> 24 > 1 && (version & 0xffff) >= 1700;
  return {
    'DATA1.HDR': writeHeader(placed, start, isUnicode ? 'utf16le' : 'latin1'),
    ...Object.fromEntries(volumes.map((bytes, index) => [`DATA${index + 1}.CAB`, bytes])),
  };
}
