import { type ReactNode, useMemo, useState } from 'react';
import type { FileRef } from '../../../core/assets/address';
import { CODEC_NAMES } from '../../../core/assets/sounds';
import type { LAYOUTS } from '../../../core/formats/codecs/colour-layouts';
import { framesIn } from '../../../core/formats/decode-clip';
import { save } from '../../state/saving';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Player } from '../audio/player';
import { optionsOf, Select } from '../common/controls';
import { Dialog } from '../common/dialog';
import { Thumbnail } from '../common/thumbnail';

const LAYOUT_NAMES = optionsOf<keyof typeof LAYOUTS>([
  'grey',
  'abgr1555',
  'argb1555',
  'rgb565',
  'argb4444',
  'rgb',
  'bgr',
  'rgba',
  'bgra',
  'bgrx',
]);
const CODECS = (['pcm16', 'xbox-adpcm', 'ps-adpcm'] as const).map((codec) => [codec, CODEC_NAMES[codec]] as const);
const numbers = (...values: number[]) => values.map((value) => [value, String(value)] as const);

interface RawProps {
  range: FileRef;
  onClose: () => void;
}

export function RawPixels({ range, onClose }: RawProps): ReactNode {
  const [layout, setLayout] = useState<keyof typeof LAYOUTS>('grey');
  const [typed, setTyped] = useState('128');
  const width = Math.max(1, Math.min(4096, Math.floor(Number(typed)) || 1));
  const { latest: pixels } = useJob(
    (signal) => workspace.run('selection', (api) => api.rawPixels(range, layout, width), signal),
    [range, layout, width],
  );
  return (
    <Dialog
      title={`${range.name} as pixels`}
      isWide
      action="Save PNG"
      onAction={() => pixels && save(`${range.name}.png`, (api) => api.png(pixels))}
      onClose={onClose}
    >
      <div className="row">
        <Select label="Layout" value={layout} options={LAYOUT_NAMES} onChange={setLayout} />
        <label className="field">
          <span>Width</span>
          <input type="number" min={1} max={4096} value={typed} onChange={(event) => setTyped(event.target.value)} />
        </label>
        <span className="muted">{pixels?.height} rows</span>
      </div>
      <div className="empty">
        <Thumbnail pixels={pixels} size={440} />
      </div>
    </Dialog>
  );
}

export function RawSound({ range, onClose }: RawProps): ReactNode {
  const [coding, setCoding] = useState({ codec: CODECS[0][0], rate: 22_050, channels: 1 });
  const cue = useMemo(() => {
    const { size, name } = range;
    return {
      file: range,
      clip: {
        name,
        ...coding,
        frames: framesIn(size, coding),
        layout: { offset: 0, size, packetSize: size, packetStride: size },
      },
    };
  }, [range, coding]);
  return (
    <Dialog
      title={`${range.name} as sound`}
      isWide
      action="Save WAV"
      onAction={() => save(`${range.name}.wav`, (api) => api.wav(range, cue.clip))}
      onClose={onClose}
    >
      <div className="row">
        <Select
          label="Codec"
          value={coding.codec}
          options={CODECS}
          onChange={(codec) => setCoding({ ...coding, codec })}
        />
        <Select
          label="Rate"
          value={coding.rate}
          options={numbers(8000, 11_025, 22_050, 32_000, 44_100, 48_000)}
          onChange={(rate) => setCoding({ ...coding, rate })}
        />
        <Select
          label="Channels"
          value={coding.channels}
          options={numbers(1, 2)}
          onChange={(channels) => setCoding({ ...coding, channels })}
        />
      </div>
      <Player cue={cue} title="" onStep={() => undefined} />
    </Dialog>
  );
}
