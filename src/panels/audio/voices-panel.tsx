import { type KeyboardEvent, type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { safeName, UniqueNames } from '../../assets/names';
import { secondsOf } from '../../assets/sounds';
import type { Entry } from '../../library/entry';
import { voiceBanksUnder } from '../../library/game';
import { wakeAudio } from '../../state/audio-output';
import { useBusy } from '../../state/busy';
import { background } from '../../state/jobs';
import { attempt } from '../../state/notices';
import { play } from '../../state/player';
import { selectItem, useRoute } from '../../state/route';
import { save } from '../../state/saving';
import { useJob } from '../../state/use-job';
import { saveZip } from '../../state/zip-export';
import { Actions, SaveButton } from '../common/actions';
import { FilterBox, Tool } from '../common/controls';
import { numberText, timeText } from '../common/format';
import { Grid } from '../common/grid';
import { type GridColumn, useGridRows } from '../common/grid-rows';
import { Failure } from '../common/states';
import { useShortcuts } from '../common/use-shortcuts';
import { Player } from './player';
import { linesOf, type Voice, type VoiceLine, voiceOf } from './voice-lines';

const NO_LINES: VoiceLine[] = [];
const COLUMNS: GridColumn<VoiceLine>[] = [
  { name: 'Group', width: 90, isNumber: true, text: ({ group }) => String(group ?? '') },
  { name: 'Line', width: 80, isNumber: true, text: ({ line }) => String(line ?? '') },
  { name: 'Name', width: 200, grows: true, text: ({ clip }) => clip.name },
  { name: 'Duration', width: 110, isNumber: true, text: ({ clip }) => timeText(secondsOf(clip)) },
  {
    name: 'Rate',
    width: 110,
    isNumber: true,
    text: ({ clip }) => `${numberText(clip.rate)} Hz`,
    value: ({ clip }) => clip.rate,
  },
];

function saveLines(name: string, prefix: string, lines: VoiceLine[]): void {
  const names = new UniqueNames();
  attempt('save the lines', () =>
    saveZip(name, async (zip) => {
      for (const [index, { file, clip }] of lines.entries()) {
        await zip.add([
          {
            path: names.claim(safeName(`${prefix}_${clip.name}.wav`)),
            bytes: await background.run((api) => api.wav(file, clip), zip.signal),
          },
        ]);
        zip.progress(index + 1, lines.length);
      }
    }),
  );
}

/** `?item=` is `language/character/group.line`. */
export function VoicesPanel({ entry }: { entry: Entry }): ReactNode {
  const banks = useMemo(() => voiceBanksUnder(entry).map((file) => ({ file, ...voiceOf(file) })), [entry]);
  const [language, character, key] = useRoute((route) => route.item)?.split('/') ?? [];
  const bankOf = (voice: Voice) =>
    banks.find((other) => other.language === voice.language && other.character === voice.character);
  const bank = bankOf({ language, character }) ?? banks[0];
  const {
    value: fresh,
    latest: lines = NO_LINES,
    error,
    isPending,
  } = useJob((signal) => linesOf(bank.file, signal), [bank]);
  useBusy(isPending);
  const [group, setGroup] = useState<number>();
  const grid = useGridRows(
    useMemo(() => lines.filter((line) => group === undefined || line.group === group), [lines, group]),
    COLUMNS,
  );
  const current = lines.find((line) => line.key === key) ?? lines.at(0);
  const [chosen, setChosen] = useState<ReadonlySet<string>>(new Set());
  const playsWhenReady = useRef(false);
  useLayoutEffect(() => {
    if (!fresh || !playsWhenReady.current) return;
    playsWhenReady.current = false;
    if (current) play(current);
  }, [fresh, current]);

  function hear(voice: Voice, line = current): void {
    const next = bankOf(voice);
    if (!next || !line) return;
    wakeAudio();
    if (next === bank && fresh) play(line);
    else playsWhenReady.current = true;
    selectItem(`${voice.language}/${voice.character}/${line.key}`);
  }

  function onSelect(line: VoiceLine, { shiftKey, ctrlKey, metaKey, type }: MouseEvent | KeyboardEvent): void {
    const [from, to] = [current, line]
      .map((end) => Math.max(0, end ? grid.rows.indexOf(end) : 0))
      .sort((a, b) => a - b);
    const before = chosen.size > 0 ? chosen : new Set([current?.key ?? '']);
    if (shiftKey) setChosen(before.union(new Set(grid.rows.slice(from, to + 1).map((row) => row.key))));
    else setChosen(ctrlKey || metaKey ? before.symmetricDifference(new Set([line.key])) : new Set());
    if (type !== 'click' || !(shiftKey || ctrlKey || metaKey)) hear(bank, line);
  }

  const choices = (['language', 'character'] as const).map((facet) =>
    [...new Set(banks.map((other) => other[facet]))].map((name, index) => ({
      name,
      shortcut: facet === 'language' ? String(index + 1) : name[0],
      voice: { ...bank, [facet]: name },
      isOn: bank[facet] === name,
    })),
  );
  useShortcuts(Object.fromEntries(choices.flat().map(({ shortcut, voice }) => [shortcut, () => hear(voice)])));
  const prefix = `${bank.language}_${bank.character}`;

  return (
    <div className="column">
      <Actions>
        {chosen.size > 1 && (
          <SaveButton
            what={`${chosen.size} lines`}
            onClick={() =>
              saveLines(
                `${prefix} lines.zip`,
                prefix,
                lines.filter((line) => chosen.has(line.key)),
              )
            }
          />
        )}
        <SaveButton
          what="bank"
          title="Every line of this voice, as WAVs in a ZIP"
          onClick={() => saveLines(`${prefix}.zip`, prefix, lines)}
        />
        {current && (
          <SaveButton
            what="WAV"
            onClick={() => save(`${prefix}_${current.clip.name}.wav`, (api) => api.wav(current.file, current.clip))}
          />
        )}
      </Actions>
      {choices.map((row, index) => (
        <div className="toolbar voices" role="group" key={index} aria-label={['Language', 'Character'][index]}>
          <span className="muted">{['Language', 'Character'][index]}</span>
          {row.map(({ name, shortcut, voice, isOn }) => (
            <button
              type="button"
              className="quiet"
              key={name}
              aria-label={name}
              aria-keyshortcuts={shortcut}
              aria-pressed={isOn}
              disabled={!bankOf(voice)}
              onClick={() => hear(voice)}
            >
              {name} <kbd>{shortcut}</kbd>
            </button>
          ))}
        </div>
      ))}
      {error && <Failure name={bank.file.name} text={error} />}
      {current && (
        <Player
          cue={current}
          title={current.clip.name}
          onStep={(direction) =>
            grid.rows[grid.rows.indexOf(current) + direction] &&
            hear(bank, grid.rows[grid.rows.indexOf(current) + direction])
          }
        />
      )}
      <div className="toolbar">
        <Tool label="All" isOn={group === undefined} onClick={() => setGroup(undefined)} />
        {[...new Set(lines.flatMap((line) => line.group ?? []))].map((number) => (
          <Tool key={number} label={`Group ${number}`} isOn={group === number} onClick={() => setGroup(number)} />
        ))}
        <FilterBox label="Filter lines" value={grid.filter} onChange={grid.setFilter} />
        <span className="muted">What the groups mean is unknown. Shift or Ctrl selects several lines.</span>
      </div>
      <Grid
        label="Lines"
        grid={grid}
        current={current}
        isSelected={(line) => (chosen.size > 0 ? chosen.has(line.key) : line === current)}
        isClickable
        onSelect={onSelect}
      />
    </div>
  );
}
