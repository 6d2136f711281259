// The kinds of asset and plot that only Mashed has. The core passes them along without looking inside.
import type { BotData } from './bot-data';
import type { BumpMap } from './bump-map';
import type { CarFiles } from './car';
import type { Executable } from './executable';
import type { Ghost } from './ghost';
import type { Script } from './script';
import type { Track } from './track';

declare module '../../../core/assets/asset' {
  interface Assets {
    bump: BumpMap;
    car: CarFiles;
    executable: Executable;
    track: Track;
    script: Script;
  }
}

declare module '../../../core/assets/tables' {
  interface Plots {
    bots: { kind: 'bots'; data: BotData };
    ghosts: { kind: 'ghosts'; ghosts: Ghost[] };
    angles: { kind: 'angles' };
  }
}
