import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { indexOfItem, itemNames } from '../../../core/assets/names';
import { atChosenRate, CODEC_NAMES, type Sounds, secondsOf } from '../../../core/assets/sounds';
import { timeText } from '../../../core/assets/time-text';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import type { Thing } from '../../state/collection-items';
import { type PlayableClip, play, usePlayer } from '../../state/player';
import { selectItem, useRoute } from '../../state/route';
import { saveFrom } from '../../state/save-part';
import { savedName } from '../../state/saving';
import { useSetting } from '../../state/settings';
import { Actions, SaveButton } from '../common/actions';
import { FilterBox, Select } from '../common/controls';
import { numberText, shareText } from '../common/format';
import { Grid } from '../common/grid';
import { type GridColumn, useGridRows } from '../common/grid-rows';
import { ShownThing, starColumn } from '../common/star';
import { UnknownItem } from '../common/states';
import { usePicks } from '../common/use-picks';
import { channelsText, Player, rateText, shownOrFirst } from './player';
import { ReplaceButtons } from './replace-buttons';

type Row = PlayableClip & { index: number; item: string; thing: Thing };

const COLUMNS: GridColumn<Row>[] = [
  starColumn(({ thing }) => thing),
  { name: 'No.', width: 70, isNumber: true, text: ({ index }) => String(index) },
  { name: 'Name', width: 200, grows: true, text: ({ item }) => item },
  {
    name: 'Duration',
    width: 110,
    isNumber: true,
    text: ({ clip }) => timeText(secondsOf(clip)),
    value: ({ clip }) => secondsOf(clip),
  },
  {
    name: 'Rate',
    width: 160,
    isNumber: true,
    text: ({ clip }) => rateText(clip),
    value: ({ clip }) => clip.rate,
  },
  { name: 'Channels', width: 110, text: ({ clip }) => channelsText(clip.channels) },
  { name: 'Codec', width: 160, text: ({ clip }) => CODEC_NAMES[clip.codec] },
];

const RATES = [8000, 11_025, 16_000, 22_050, 32_000, 44_100, 48_000].map(
  (rate) => [rate, `${numberText(rate)} Hz`] as const,
);

function start(row: Row | undefined): void {
  if (!row) return;
  play(row);
  selectItem(row.item);
}

export function AudioPanel({ entry, asset }: { entry: FileEntry; asset: Sounds }): ReactNode {
  const [guessedRate, setGuessedRate] = useSetting('guessedRate');
  const rows = useMemo(() => {
    const [file, names] = [fileRef(entry), itemNames(asset.clips)];
    return asset.clips.map((clip, index) => ({
      file,
      clip: atChosenRate(clip, guessedRate),
      index,
      item: names[index],
      thing: { kind: 'sound' as const, path: entry.path, item: asset.isBank ? names[index] : undefined },
    }));
  }, [entry, asset, guessedRate]);
  const grid = useGridRows(rows, COLUMNS);
  const names = rows.map(({ item }) => item);
  const wanted = rows.at(
    indexOfItem(
      names,
      useRoute((route) => route.item),
    ),
  );
  const current = shownOrFirst(grid.rows, wanted);
  const picks = usePicks(grid.rows, ({ thing }) => thing, { current });
  const playsAtNewRate = useRef(false);
  useLayoutEffect(() => {
    if (current && playsAtNewRate.current) play(current);
    playsAtNewRate.current = false;
  }, [current]);
  if (!current) return <p className="empty">There is no sound in this file that can be played.</p>;

  return (
    <div className="column">
      <Actions>
        {current.clip.frames > 0 && grid.rows.length > 0 && (
          <SaveButton
            what="WAV"
            onClick={() =>
              saveFrom(
                current.file,
                current.clip.name,
                savedName(entry, 'wav', asset.isBank ? current.item : undefined),
                (api) => api.wav(current.file, current.clip),
              )
            }
          />
        )}
      </Actions>
      <ShownThing {...current.thing} />
      <UnknownItem names={names} />
      <Player
        cue={current}
        title={current.item}
        onStep={(direction) => start(grid.rows[grid.rows.indexOf(current) + direction])}
      >
        {current.clip.isRateGuessed && (
          <Select
            label="Rate (unconfirmed)"
            value={current.clip.rate}
            options={RATES}
            onChange={(rate) => {
              playsAtNewRate.current = usePlayer.getState().playback !== undefined;
              setGuessedRate(rate);
            }}
          />
        )}
        {asset.isReplaceable && <ReplaceButtons bank={entry} clips={asset.clips} index={current.index} />}
      </Player>
      <div className="toolbar">
        <FilterBox label="Filter clips" value={grid.filter} onChange={grid.setFilter} />
        <span className="muted">{shareText(grid.rows.length, rows.length, 'clip')}</span>
      </div>
      <Grid
        label="Clips"
        grid={grid}
        current={current}
        isClickable
        picks={picks}
        onSelect={(row, event) => (picks.pick(row, event) && event.type === 'click') || start(row)}
        onActivate={(row, column) => column === undefined && start(row)}
      />
      {picks.bar}
    </div>
  );
}
