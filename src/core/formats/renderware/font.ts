import type { Bytes } from '../../assets/address';
import type { Asset } from '../../assets/asset';
import type { Font, Glyph } from '../../assets/font';
import { numberColumns, type Tables, tablesOf, textColumn } from '../../assets/tables';
import { readNumber } from '../binary/finite';
import type { Reader } from '../binary/reader';
import { Writer } from '../binary/writer';
import { type Format, whole } from '../format';
import { readChunkHeader, writeChunk } from './chunk';
import { CHUNK } from './chunk-types';

const VERSION = 0x01000001;
const LOW_CHARACTERS = 128;

function readGlyph(reader: Reader): Glyph {
  return {
    u0: readNumber(reader, 'u0'),
    v0: readNumber(reader, 'v0'),
    u1: readNumber(reader, 'u1'),
    v1: readNumber(reader, 'v1'),
    advance: readNumber(reader, 'advance'),
    page: reader.u8('page'),
  };
}

function toTables({ glyphs, characters, pixelHeight, baseline, gap, pages }: Font): Tables {
  const codes = glyphs.map((): number[] => []);
  for (const [code, glyph] of characters) codes[glyph].push(code);
  const shown = (code: number): string => (code < 32 || (code >= 127 && code < 160) ? '' : String.fromCharCode(code));
  return tablesOf(
    {
      name: 'Glyphs',
      columns: [
        { name: 'Glyph' },
        textColumn('Characters'),
        textColumn('Codes'),
        ...numberColumns('U0', 'V0', 'U1', 'V1', 'Advance', 'Page'),
      ],
      rows: glyphs.map(({ u0, v0, u1, v1, advance, page }, index) => [
        index,
        codes[index].map(shown).join(''),
        codes[index].join(' '),
        u0,
        v0,
        u1,
        v1,
        advance,
        page,
      ]),
      note: 'Advance is in units of the text’s height.',
    },
    {
      name: 'Metrics',
      columns: [...numberColumns('Pixel height', 'Baseline', 'Gap'), textColumn('Pages')],
      rows: [[pixelHeight, baseline, gap, pages.map(({ name }) => name).join(', ')]],
    },
  );
}

function readFont(reader: Reader): Asset[] {
  // The chunk overstates its size, so the file's end is trusted instead.
  readChunkHeader(reader);
  reader.u32('version');
  if (reader.i32('type') !== 0) throw reader.unsupported('an outline font.');
  const metrics = {
    pixelHeight: readNumber(reader, 'pixel height'),
    baseline: readNumber(reader, 'baseline'),
    gap: readNumber(reader, 'gap'),
  };
  reader.i32('flags');
  const highStart = reader.i32('first high character');
  const glyphCount = reader.count('glyph count', 21);
  const high = reader.i16s(reader.count('high character count', 2), 'glyph of each high character');
  const low = reader.i16s(LOW_CHARACTERS, 'glyph of each low character');
  const glyphs = reader.list(glyphCount, (index) => readGlyph(reader.section(21, `glyph ${index}`)));
  const pages = reader.list(reader.count('page count', 32), () => ({ name: reader.name(32, 'page name') }));
  const stray = glyphs.findIndex(({ page }) => page >= pages.length);
  if (stray >= 0) {
    const message = `glyph ${stray} is on page ${glyphs[stray].page}, but the font has ${pages.length} pages.`;
    reader.warn({ kind: 'damaged', code: 'index out of range', message });
  }
  const pairs = [...low.entries(), ...Array.from(high, (glyph, at): [number, number] => [highStart + at, glyph])];
  const characters = new Map(pairs.filter(([, glyph]) => glyph >= 0 && glyph < glyphCount));
  const font: Font = { kind: 'font', ...metrics, glyphs, characters, pages };
  return [font, toTables(font)];
}

/** Writes a font, which may have only characters below 128. */
export function writeFont({ pixelHeight, baseline, gap, glyphs, characters, pages }: Omit<Font, 'kind'>): Bytes {
  const body = new Writer().u32(VERSION, 0).f32(pixelHeight, baseline, gap).u32(0, LOW_CHARACTERS, glyphs.length, 0);
  for (let code = 0; code < LOW_CHARACTERS; code++) body.u16(characters.get(code) ?? -1);
  for (const { u0, v0, u1, v1, advance, page } of glyphs) body.f32(u0, v0, u1, v1, advance).u8(page);
  body.u32(pages.length);
  for (const { name } of pages) body.name(name, 32);
  return writeChunk(CHUNK.FONT, [body]);
}

export const rwf: Format = {
  id: 'rwf',
  label: 'Font',
  kind: 'font',
  names: /\.rwf$/i,
  hasSignature: ({ word }) => word(0) === CHUNK.FONT,
  read: whole(readFont),
};
