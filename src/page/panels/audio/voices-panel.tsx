import { type KeyboardEvent, type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { secondsOf } from '../../../core/assets/sounds';
import { timeText } from '../../../core/assets/time-text';
import type { Entry } from '../../../core/library/entry';
import { voiceBanksUnder } from '../../../games/mashed/install/installation';
import { wakeAudio } from '../../state/audio-output';
import { useBusy } from '../../state/busy';
import { useLibrary } from '../../state/library';
import { play } from '../../state/player';
import { selectItem, useRoute } from '../../state/route';
import { useJob } from '../../state/use-job';
import { FilterBox, Tool } from '../common/controls';
import { numberText } from '../common/format';
import { Grid } from '../common/grid';
import { type GridColumn, useGridRows } from '../common/grid-rows';
import { Failure, Warnings } from '../common/states';
import { useShortcuts } from '../common/use-shortcuts';
import { Player } from './player';
import { ReplaceButtons } from './replace-buttons';
import { VoiceActions } from './voice-actions';
import { type Bank, readBank, type Voice, type VoiceLine, voiceOf } from './voice-lines';

const NO_BANK: Bank = { prefix: '', lines: [], warnings: [] };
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

/** `?item=` is `language/character/group.line`. */
export function VoicesPanel({ entry }: { entry: Entry }): ReactNode {
  // A bank that is changed gets a new entry, while the folder above it stays the same object.
  const version = useLibrary((state) => state.contentVersion);
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the version stands for what is under the entry
  const banks = useMemo(() => voiceBanksUnder(entry).map((file) => ({ file, ...voiceOf(file) })), [entry, version]);
  const [language, character, ...keyParts] =
    useRoute((route) => route.item)
      ?.toLowerCase()
      .split('/') ?? [];
  const key = keyParts.join('/');
  const bankOf = (voice: Voice) =>
    banks.find((other) => other.language === voice.language && other.character === voice.character);
  const bank = bankOf({ language, character }) ?? banks[0];
  const {
    value: fresh,
    latest: read = NO_BANK,
    error,
    isPending,
  } = useJob((signal) => readBank(bank.file, signal), [bank.file]);
  const { lines } = read;
  useBusy(isPending);
  const [group, setGroup] = useState<number>();
  const grid = useGridRows(
    useMemo(() => lines.filter((line) => group === undefined || line.group === group), [lines, group]),
    COLUMNS,
  );
  const wanted = key ? lines.find((line) => line.key === key) : lines.at(0);
  const current = wanted ?? lines.at(0);
  /** The lines of a multiple selection. `anchor` is the line from which a Shift-click extends it. */
  const [chosen, setChosen] = useState<{ keys: ReadonlySet<string>; anchor?: string }>();
  const chosenLines = grid.rows.filter((line) => chosen?.keys.has(line.key));
  const selected = new Set(chosenLines.length > 0 ? chosenLines : current && [current]);
  const playsWhenReady = useRef(false);
  useLayoutEffect(() => {
    if (!fresh || !playsWhenReady.current) return;
    playsWhenReady.current = false;
    if (wanted) play(wanted);
  }, [fresh, wanted]);

  const show = (voice: Voice, lineKey: string): void => selectItem(`${voice.language}/${voice.character}/${lineKey}`);

  /** Plays the current line in another voice. If that voice lacks it, the URL keeps the line for the next voice. */
  function hearIn(voice: Voice): void {
    const next = bankOf(voice);
    if (!next) return;
    wakeAudio();
    if (next !== bank || !fresh) playsWhenReady.current = true;
    else if (wanted) play(wanted);
    show(voice, key || (current?.key ?? ''));
  }

  function hear(line: VoiceLine | undefined): void {
    if (!line) return;
    wakeAudio();
    if (fresh) play(line);
    else playsWhenReady.current = true;
    show(bank, line.key);
  }

  function choose(some: VoiceLine[], anchor?: string): void {
    setChosen(some.length > 1 ? { keys: new Set(some.map((line) => line.key)), anchor } : undefined);
    if (some.length === 1) show(bank, some[0].key);
  }

  function onSelect(line: VoiceLine, { shiftKey, ctrlKey, metaKey, type }: MouseEvent | KeyboardEvent): void {
    const isAdding = type === 'click' && (ctrlKey || metaKey);
    if (shiftKey) {
      const anchor = chosen?.anchor ?? current?.key;
      const ends = [grid.rows.findIndex((row) => row.key === anchor), grid.rows.indexOf(line)];
      const range = grid.rows.slice(Math.max(0, Math.min(...ends)), Math.max(...ends) + 1);
      choose(isAdding ? [...selected.union(new Set(range))] : range, anchor);
      show(bank, line.key);
    } else choose(isAdding ? [...selected.symmetricDifference(new Set([line]))] : [line], line.key);
    if (type !== 'click' || !(shiftKey || isAdding)) hear(line);
  }

  const choices = (['language', 'character'] as const).map((facet) =>
    [...new Set(banks.map((other) => other[facet]))].map((name, index) => ({
      name,
      shortcut: facet === 'language' ? String(index + 1) : name[0],
      voice: { ...bank, [facet]: name },
      isOn: bank[facet] === name,
    })),
  );
  useShortcuts(Object.fromEntries(choices.flat().map(({ shortcut, voice }) => [shortcut, () => hearIn(voice)])));

  return (
    <div className="column">
      <VoiceActions bank={read} selected={[...selected]} />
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
              onClick={() => hearIn(voice)}
            >
              {name} <kbd>{shortcut}</kbd>
            </button>
          ))}
        </div>
      ))}
      {error && <Failure name={bank.file.name} text={error} />}
      <Warnings name={bank.file.name} problems={read.warnings} />
      {fresh && current && !wanted && (
        <Failure name={`${bank.language} ${bank.character}`} text={`This voice has no line ${key}.`} />
      )}
      {current && (
        <Player
          cue={current}
          title={current.clip.name}
          onStep={(direction) => {
            setChosen(undefined);
            hear(grid.rows[grid.rows.indexOf(current) + direction]);
          }}
        >
          <ReplaceButtons
            bank={read.entry ?? bank.file}
            clips={lines.map(({ clip }) => clip)}
            index={lines.indexOf(current)}
          />
        </Player>
      )}
      <div className="toolbar">
        <Tool label="All" isOn={group === undefined} onClick={() => setGroup(undefined)} />
        {[...new Set(lines.flatMap((line) => line.group ?? []))].map((number) => (
          <Tool key={number} label={`Group ${number}`} isOn={group === number} onClick={() => setGroup(number)} />
        ))}
        <FilterBox label="Filter lines" value={grid.filter} onChange={grid.setFilter} />
        <span className="muted">
          The game picks a line at random from a group, but it is not known which event uses which group. Shift-click or
          Ctrl-click selects several lines.
        </span>
      </div>
      <Grid
        label="Lines"
        grid={grid}
        current={current}
        isSelected={(line) => selected.has(line)}
        commands={{ a: () => choose(grid.rows) }}
        onActivate={(line, column) => column === undefined && hear(line)}
        isClickable
        onSelect={onSelect}
      />
    </div>
  );
}
