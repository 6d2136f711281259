import type { Bytes } from '../../../core/assets/address';
import { writeStrings } from '../formats/dat';
import { writePiz } from '../formats/piz';
import { bonusArchive } from './bonus';
import { carEntries } from './car';
import { fontEntries } from './font';
import { botFile, COURSE_ID, cameraFile, ghostFile } from './race-data';
import { effects, music, voiceBank } from './sounds';
import { STRINGS } from './strings';
import { trackEntries } from './track';

const SOUNDS = 'toastaudio/pc/audio/pcdics';
const CHARACTERS = [
  ['red', 'RD', 170],
  ['gold', 'GD', 130],
  ['pink', 'PK', 290],
] as const;

const README = `This is an invented game, laid out like an installed Mashed and written in its formats.\r
It holds nothing from the real one.\r
\r
Look in TOASTART/TRACKS for the island, TOASTART/VEHICLES for the car, and toastaudio for sound.\r
`;

/** A small invented game, in the real one's formats and layout. */
export function buildSample(): { path: string; bytes: Bytes }[] {
  const files: Record<string, Bytes> = {
    'README.TXT': new TextEncoder().encode(README),
    'Bonus/MEDALS.NPK': bonusArchive(),
    'TOASTART/TRACKS/Bay.piz': writePiz(trackEntries()),
    'TOASTART/VEHICLES/Pebble.piz': writePiz(carEntries()),
    'TOASTART/Common/AI.piz': writePiz([{ name: `AI${COURSE_ID}.AI`, bytes: botFile() }]),
    'TOASTART/Common/LED.piz': writePiz([{ name: `LE${COURSE_ID}.LED`, bytes: cameraFile() }]),
    'TOASTART/Common/Perm.piz': writePiz([{ name: 'GHOSTS/BEST.REP', bytes: ghostFile() }]),
    'TOASTART/Common/Font36.piz': writePiz([
      ...fontEntries(),
      ...Object.entries(STRINGS).map(([language, strings]) => ({
        name: `${language}.DAT`,
        bytes: writeStrings(strings),
      })),
    ]),
    [`${SOUNDS}/cdaudio.rws`]: music(),
    [`${SOUNDS}/permdict.rws`]: effects(),
  };
  for (const [index, language] of ['english', 'french'].entries()) {
    for (const [name, code, voice] of CHARACTERS)
      files[`${SOUNDS}/${language}/${name}.rws`] = voiceBank(name, code, voice, index);
  }
  return Object.entries(files).map(([path, bytes]) => ({ path: `Sample/${path}`, bytes }));
}
