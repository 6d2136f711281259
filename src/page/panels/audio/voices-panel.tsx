import { type KeyboardEvent, type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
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
import { useFilter, useKept } from '../../state/visit';
import { FilterBox, Tool } from '../common/controls';
import { countText, numberText } from '../common/format';
import { Grid } from '../common/grid';
import { type GridColumn, useGridRows } from '../common/grid-rows';
import { ShownThing, starColumn } from '../common/star';
import { Failure, Warnings } from '../common/states';
import { isTyping, useKeyDown, useShortcuts } from '../common/use-shortcuts';
import { anchoredAt, extendedTo, NO_PICKS, toggled, withAll } from './picks';
import { Player, shownOrFirst } from './player';
import { ReplaceButtons } from './replace-buttons';
import { lineMenu, starLines, VoiceActions } from './voice-actions';
import { type Bank, lineId, readBank, type Voice, type VoiceLine, voiceOf } from './voice-lines';

const NO_BANK: Bank = { prefix: '', lines: [], warnings: [] };
const COLUMNS: GridColumn<VoiceLine>[] = [
  starColumn(({ thing }) => thing),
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
  const groups = [...new Set(lines.flatMap((line) => line.group ?? []))];
  const [wantedGroup, setGroup] = useFilter<number | undefined>('voice group', undefined);
  const group = groups.find((number) => number === wantedGroup);
  const grid = useGridRows(
    useMemo(() => lines.filter((line) => group === undefined || line.group === group), [lines, group]),
    COLUMNS,
  );
  const wanted = key ? lines.find((line) => line.key === key) : lines.at(0);
  const current = shownOrFirst(grid.rows, wanted ?? lines.at(0));
  const shown = grid.rows.map(({ id }) => id);
  const [picks, setPicks] = useKept('picked lines', NO_PICKS);
  const picked = picks.ids;
  const pickedFrom = banks
    .filter((voice) => bankOf(voice) === voice && [...picked].some((id) => id.startsWith(lineId(voice, ''))))
    .map(({ file }) => file);
  const hiddenCount = picked.difference(new Set(shown)).size;
  const playsWhenReady = useRef(false);
  useLayoutEffect(() => {
    if (!fresh || !playsWhenReady.current) return;
    playsWhenReady.current = false;
    if (wanted && current) play(current);
  }, [fresh, wanted, current]);

  const show = (voice: Voice, lineKey: string): void => selectItem(lineId(voice, lineKey));

  /** Plays the current line in another voice. If that voice lacks it, the URL keeps the line for the next voice. */
  function hearIn(voice: Voice): void {
    const next = bankOf(voice);
    if (!next) return;
    wakeAudio();
    if (next !== bank || !fresh) playsWhenReady.current = true;
    else if (wanted && current) play(current);
    show(voice, wanted && current ? current.key : key);
  }

  function hear(line: VoiceLine | undefined): void {
    if (!line) return;
    wakeAudio();
    if (fresh) play(line);
    else playsWhenReady.current = true;
    show(bank, line.key);
  }

  function onSelect(line: VoiceLine, { shiftKey, ctrlKey, metaKey, type }: MouseEvent | KeyboardEvent): void {
    const isClick = type === 'click';
    const isToggle = isClick && (ctrlKey || metaKey);
    if (shiftKey) setPicks(extendedTo(picks, line.id, shown, current?.id));
    else if (isToggle) setPicks(toggled(picks, line.id, key && current === wanted ? current?.id : undefined));
    else setPicks(anchoredAt(picks, line.id));
    if (isClick && shiftKey) show(bank, line.key);
    else if (!isToggle) hear(line);
  }

  // Ctrl+A works wherever the focus is, because it is often on a Group or Character button.
  useKeyDown((event) => {
    if (event.defaultPrevented || isTyping(event)) return;
    if (event.key.toLowerCase() !== 'a' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    setPicks(withAll(picks, shown));
  });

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
      <VoiceActions
        bank={read}
        line={grid.rows.length > 0 ? current : undefined}
        picked={picked}
        pickedFrom={pickedFrom}
      />
      {current && <ShownThing {...current.thing} />}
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
          onStep={(direction) => hear(grid.rows[grid.rows.indexOf(current) + direction])}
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
        {groups.map((number) => (
          <Tool key={number} label={`Group ${number}`} isOn={group === number} onClick={() => setGroup(number)} />
        ))}
        <FilterBox label="Filter lines" value={grid.filter} onChange={grid.setFilter} />
        <span className="muted groups-note">
          The game plays a random line of a group. Which event uses which group is not known.
        </span>
      </div>
      <Grid
        label="Lines"
        grid={grid}
        current={current}
        marked={picked.size > 0 ? current : undefined}
        isSelected={picked.size > 0 ? ({ id }) => picked.has(id) : undefined}
        onActivate={(line, column) => column === undefined && hear(line)}
        isClickable
        onSelect={onSelect}
        menuOf={(line) => lineMenu(line, read.prefix, picked, pickedFrom)}
      />
      <div className="status-bar picks">
        {picked.size > 0 ? (
          <>
            <span role="status">
              {countText(picked.size, 'line')} picked
              {hiddenCount > 0 && `, ${numberText(hiddenCount)} of them not shown here`}
            </span>
            <Tool label="Star them" onClick={() => starLines(pickedFrom, picked)} />
            <Tool label="Clear" onClick={() => setPicks(NO_PICKS)} />
          </>
        ) : (
          <span>Star lines in any voice, and save them from Collection.</span>
        )}
      </div>
    </div>
  );
}
