// Files that owners of these discs have and that the viewer does not open. Each is named, with what to do about it.
import { ProblemError } from '../assets/problem';
import { latin1 } from './binary/reader';
import type { Format } from './format';

interface Container {
  id: string;
  label: string;
  /** Left out where other formats share the extension. */
  names?: RegExp;
  /** One or more signatures, as Latin-1 text. Left out where only the name identifies the file. */
  magic?: string | string[];
  magicAt?: number;
  /** A further test, where the signature is shared with files that the viewer does open. */
  isMeant?: (head: Uint8Array) => boolean;
  advice: string;
}

/** An ELF file names its processor. One for a PC may be a self-extracting ZIP. */
const isForMips = (head: Uint8Array): boolean => head[18] === 8;

const UNPACK = 'Unpack it with a tool such as 7-Zip, and open what comes out.';
const CONVERT = 'Convert it to BIN and CUE, or to ISO, with a tool such as PowerISO, and open that.';
const PLAY = 'Download it, and open it in a media player.';
const DISASSEMBLE = 'To study its code, download it and open it in a disassembler such as Ghidra.';
const DECOMPRESS_ISO = 'Turn it back into an ISO with “maxcso --decompress”, and open that.';

// biome-ignore format: one container a line
const CONTAINERS: Container[] = [
  { id: 'ms-cabinet', label: 'Microsoft cabinet', magic: 'MSCF\0\0\0\0', advice: UNPACK },
  { id: '7z', label: '7z archive', names: /\.7z$/i, magic: '7z\xbc\xaf\x27\x1c', advice: UNPACK },
  { id: 'rar', label: 'RAR archive', names: /\.rar$/i, magic: 'Rar!\x1a\x07', advice: UNPACK },
  { id: 'tar', label: 'tar archive', magic: ['ustar\0', 'ustar  \0'], magicAt: 257, advice: UNPACK },
  { id: 'gzip', label: 'gzip file', names: /\.t?gz$/i, magic: '\x1f\x8b\x08', advice: UNPACK },
  { id: 'bzip2', label: 'bzip2 file', names: /\.bz2$/i, magic: '1AY&SY', magicAt: 4, advice: UNPACK },
  { id: 'xz', label: 'XZ file', names: /\.xz$/i, magic: '\xfd7zXZ\0', advice: UNPACK },
  { id: 'zstd', label: 'Zstandard file', names: /\.zst$/i, magic: '\x28\xb5\x2f\xfd', advice: UNPACK },
  { id: 'part', label: 'Part of a split archive', names: /\.((7z|zip|rar)\.\d{3}|z0\d)$/i, advice: 'Put all the parts in one folder, unpack them with a tool such as 7-Zip, and open what comes out.' },
  { id: 'chd', label: 'CHD disc image', names: /\.chd$/i, magic: 'MComprHD', advice: 'Extract it with MAME’s “chdman extractcd”, or “chdman extractdvd” for a DVD, and open the CUE and BIN, or the ISO.' },
  { id: 'pbp', label: 'PSP package (PBP)', names: /\.pbp$/i, magic: '\0PBP', advice: 'If it holds a PlayStation disc, extract that with a tool such as PSXPackager, and open the CUE and BIN.' },
  { id: 'ecm', label: 'ECM disc image', names: /\.ecm$/i, magic: 'ECM\0', advice: 'Turn it back into a BIN with unecm or ecm2bin, and open that.' },
  { id: 'cso', label: 'CSO disc image', names: /\.cso$/i, magic: 'CISO', advice: DECOMPRESS_ISO },
  { id: 'zso', label: 'ZSO disc image', names: /\.zso$/i, magic: 'ZISO', advice: DECOMPRESS_ISO },
  { id: 'isz', label: 'ISZ disc image', names: /\.isz$/i, magic: 'IsZ!', advice: CONVERT },
  { id: 'mds', label: 'Alcohol 120% disc descriptor', magic: 'MEDIA DESCRIPTOR', advice: 'The disc itself is in the MDF file of the same name: open that.' },
  // An MDF of plain sectors opens as a disc, and never gets this far.
  { id: 'mdf', label: 'Alcohol 120% disc image', names: /\.mdf$/i, advice: CONVERT },
  { id: 'nrg', label: 'Nero disc image', names: /\.nrg$/i, advice: CONVERT },
  { id: 'mp3', label: 'MP3 sound', magic: ['ID3\x03', 'ID3\x04'], advice: PLAY },
  { id: 'ogg', label: 'Ogg sound or video', magic: 'OggS\0', advice: PLAY },
  { id: 'flac', label: 'FLAC sound', magic: 'fLaC', advice: PLAY },
  { id: 'gif', label: 'GIF picture', magic: ['GIF87a', 'GIF89a'], advice: 'Convert it to PNG, and open that.' },
  { id: 'xmv', label: 'Xbox movie (XMV)', names: /\.xmv$/i, magic: 'xobX', magicAt: 12, advice: 'Download it, and play or convert it with ffmpeg.' },
  { id: 'xbe', label: 'Xbox program (XBE)', names: /\.xbe$/i, magic: 'XBEH', advice: DISASSEMBLE },
  { id: 'elf', label: 'MIPS program, such as a PS2 game or one of its IRX drivers', magic: '\x7fELF', isMeant: isForMips, advice: DISASSEMBLE },
  { id: 'ioprp', label: 'PS2 driver bundle (IOPRP)', magic: 'RESET\0\0\0\0\0', advice: 'It holds the console’s own drivers, and none of the game.' },
  { id: 'cdi', label: 'DiscJuggler disc image', names: /\.cdi$/i, advice: CONVERT },
];

export const UNSUPPORTED_FORMATS: Format[] = CONTAINERS.map(
  ({ id, label, names = /$^/, magic, magicAt = 0, isMeant = () => true, advice }) => ({
    id,
    label,
    kind: 'unknown',
    names,
    hasSignature: ({ name, head }) =>
      magic
        ? [magic].flat().some((text) => latin1(head.subarray(magicAt, magicAt + text.length)) === text) && isMeant(head)
        : names.test(name),
    read: () =>
      Promise.reject(new ProblemError({ kind: 'unsupported', code: 'not opened', message: `${label}. ${advice}` })),
  }),
);
