// An audio track of a CD, which has no header: 44,100 Hz, 16-bit, stereo. A CUE sheet gives its tracks these names.
import { stemOf } from '../../assets/names';
import type { Clip } from '../../assets/sounds';
import type { Format } from '../format';
import { RAW_SECTOR, SUBCHANNEL_SECTOR } from './sectors';

const BYTES_A_FRAME = 4;

/** Only its name can tell whether each sector of a track is followed by subchannel data. */
export const cdAudioExtension = (sectorSize: number): string => (sectorSize === SUBCHANNEL_SECTOR ? '.cdsub' : '.cdda');

export const cdAudio: Format = {
  id: 'cd-audio',
  label: 'CD audio track',
  kind: 'sound',
  gapName: 'samples',
  names: /\.(cdda|cdsub)$/i,
  // Samples may begin like any other format by chance, so the name must win.
  hasSignature: ({ name }) => cdAudio.names.test(name),
  read({ name, source }) {
    const stride = name.toLowerCase().endsWith(cdAudioExtension(SUBCHANNEL_SECTOR)) ? SUBCHANNEL_SECTOR : RAW_SECTOR;
    const size = Math.floor(source.size / stride) * RAW_SECTOR + Math.min(source.size % stride, RAW_SECTOR);
    const clip: Clip = {
      name: stemOf(name),
      codec: 'pcm16',
      rate: 44_100,
      channels: 2,
      frames: Math.floor(size / BYTES_A_FRAME),
      layout: { offset: 0, size, packetSize: RAW_SECTOR, packetStride: stride },
    };
    return Promise.resolve([{ kind: 'sounds', isBank: false, clips: [clip] }]);
  },
};
