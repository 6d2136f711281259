// One pass over the headers of an STR or XA file's sectors, which sorts them into streams of video and of sound.
import type { Reader } from '../binary/reader';
import type { SectorLayout } from './sectors';

export const VIDEO_MAGIC = 0x80010160;
const IS_AUDIO = 4;
const MOST_CHUNKS = 128;
/** Interleaved movies all begin within this many sectors of the first. */
const OPENING_SECTORS = 64;

export interface AudioStream {
  /** Its file and channel numbers, in words. */
  channel: string;
  coding: number;
  /** The numbers of the stream's sectors. */
  sectors: number[];
}

/** What every chunk of a frame repeats. */
interface FrameHeader {
  number: number;
  chunkCount: number;
  size: number;
  width: number;
  height: number;
  version: number;
}

export interface SurveyedFrame extends FrameHeader {
  firstSector: number;
  /** Where each chunk's payload lies in the file, or -1. */
  chunks: number[];
}

export interface VideoStream {
  /** Its file and channel numbers, in words. Empty where sectors have no subheader. */
  channel: string;
  /** Never empty. */
  frames: SurveyedFrame[];
}

const lastFrameOf = ({ frames }: VideoStream): SurveyedFrame => frames[frames.length - 1];
const isSameShape = (a: FrameHeader, b: FrameHeader): boolean => a.width === b.width && a.height === b.height;

export class Survey {
  readonly sounds = new Map<string, AudioStream>();
  /** Sectors that hold neither video nor sound. */
  otherSectors = 0;
  private readonly videosByChannel = new Map<string, VideoStream[]>();

  constructor(readonly layout: SectorLayout) {}

  get videos(): VideoStream[] {
    return [...this.videosByChannel.values()].flat();
  }

  add(reader: Reader, sector: number): void {
    const { hasSubheader, dataAt } = this.layout;
    reader.skip(hasSubheader ? dataAt - 8 : dataAt, 'sync and address');
    const [file, channelNumber, submode = 0, coding] = reader.bytes(hasSubheader ? 8 : 0, 'subheader');
    const channel = hasSubheader ? `file ${file} channel ${channelNumber}` : '';
    if (submode & IS_AUDIO) {
      const sound = this.sounds.get(channel) ?? { channel, coding, sectors: [] };
      sound.sectors.push(sector);
      this.sounds.set(channel, sound);
    } else if (reader.peekU32() === VIDEO_MAGIC) this.addChunk(reader, channel, sector);
    else this.otherSectors++;
    reader.skipRest('sector data');
  }

  private addChunk(reader: Reader, channel: string, sector: number): void {
    reader.u32('magic');
    const index = reader.u16('chunk index');
    const header: FrameHeader = {
      chunkCount: Math.min(reader.u16('chunk count'), MOST_CHUNKS),
      number: reader.u32('frame number'),
      size: reader.u32('frame size'),
      width: reader.u16('width'),
      height: reader.u16('height'),
      version: reader.u16s(6, 'copy of the frame header')[3],
    };
    const { frames } = this.videoFor(channel, header, index, sector);
    if (frames.at(-1)?.number !== header.number)
      frames.push({ ...header, firstSector: sector, chunks: Array.from({ length: header.chunkCount }, () => -1) });
    const { chunks } = frames[frames.length - 1];
    if (index < chunks.length) chunks[index] = reader.offset;
  }

  /**
   * A channel holds one movie. But 2,048-byte sectors have lost their channel numbers, so there a chunk goes to the movie
   * that is waiting for it, and a second first frame begins another movie.
   */
  private videoFor(channel: string, header: FrameHeader, index: number, sector: number): VideoStream {
    const videos = this.videosByChannel.get(channel) ?? [];
    this.videosByChannel.set(channel, videos);
    if (videos.length > 0) {
      if (this.layout.hasSubheader) return videos[0];
      const whose = (test: (last: SurveyedFrame) => boolean): VideoStream | undefined =>
        videos.find((video) => isSameShape(lastFrameOf(video), header) && test(lastFrameOf(video)));
      const waiting =
        whose(({ number, size, chunks }) => number === header.number && size === header.size && chunks[index] === -1) ??
        whose(({ number, chunks }) => number + 1 === header.number && !chunks.includes(-1));
      const [opening] = videos[0].frames;
      const isFirstChunk =
        index === 0 && header.number <= opening.number && sector < opening.firstSector + OPENING_SECTORS;
      if (waiting ?? !isFirstChunk) return waiting ?? whose(({ number }) => number < header.number) ?? videos[0];
    }
    videos.push({ channel, frames: [] });
    return videos[videos.length - 1];
  }
}
