import { Pause, Play } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { RgbaLevel } from '../../../core/assets/pictures';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import type { BumpDescription } from '../../../games/mashed/bump-jobs';
import { useBusy } from '../../state/busy';
import { save, savedName } from '../../state/saving';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Actions, SaveButton } from '../common/actions';
import { useAnimationFrames } from '../common/canvas';
import { Select, Slider, Tool } from '../common/controls';
import { Thumbnail } from '../common/thumbnail';
import { useShortcuts } from '../common/use-shortcuts';

const FRAMES_PER_SECOND = 12;
const SIZE = 320;

/** Draws a chequered floor with each pixel displaced by the bump map's offsets. */
function rippled(level: RgbaLevel): RgbaLevel {
  const { width, data } = level;
  const floor = data.map((_, at) => {
    const pixel = at >> 2;
    const [x, y] = [pixel % width, Math.floor(pixel / width)].map(
      (place, axis) => (place / width) * 8 + (data[pixel * 4 + axis] - 128) / 256,
    );
    return ((Math.floor(x) + Math.floor(y)) & 1 ? [32, 104, 150, 255] : [150, 210, 226, 255])[at & 3];
  });
  return { ...level, data: floor };
}

export function BumpPanel({ entry, asset }: { entry: FileEntry; asset: BumpDescription }): ReactNode {
  const { frameNames, sides } = asset;
  const [index, setIndex] = useState(() => Math.max(0, frameNames.indexOf(entry.name)));
  const [levelIndex, setLevelIndex] = useState(0);
  const [isPlaying, setIsPlaying] = useState(frameNames.length > 1);
  useAnimationFrames(isPlaying, (seconds) => setIndex(Math.floor(seconds * FRAMES_PER_SECOND) % frameNames.length));
  useShortcuts({ ' ': () => setIsPlaying(!isPlaying) });
  const {
    latest: frames,
    error,
    isPending,
  } = useJob(
    (signal) => workspace.run('selection', (api) => api.bumpFrames(fileRef(entry), levelIndex), signal),
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- a new description means that the frames' files have changed
    [entry, asset, levelIndex],
  );
  useBusy(isPending);
  const shownIndex = index < frameNames.length ? index : 0;
  const name = frameNames[shownIndex];
  const level = frames?.at(shownIndex);
  const floor = useMemo(() => level && rippled(level), [level]);
  if (error) throw new Error(error);
  return (
    <div className="column">
      <Actions>
        <SaveButton
          what="PNG"
          onClick={() =>
            save(
              savedName(entry, 'png', `as bump map ${name}${levelIndex > 0 ? ` level ${levelIndex}` : ''}`),
              async (api) => api.png((await api.bumpFrames(fileRef(entry), levelIndex))[shownIndex]),
            )
          }
        />
      </Actions>
      <p className="note">
        <span className="badge" data-tone="warning">
          Unconfirmed
        </span>{' '}
        No PC game loads these files. The Xbox game loads them beside its water textures, and their size fits three mip
        levels of two bytes a texel. The viewer takes the bytes as signed offsets, and chooses the speed.
      </p>
      <div className="toolbar">
        <Tool
          label={isPlaying ? 'Pause' : 'Play'}
          Icon={isPlaying ? Pause : Play}
          isDisabled={frameNames.length < 2}
          onClick={() => setIsPlaying(!isPlaying)}
        />
        <Slider
          aria-label="Frame"
          min={0}
          max={frameNames.length - 1}
          value={index}
          onChange={(chosen) => [setIsPlaying(false), setIndex(chosen)]}
        />
        <span className="grow">{name}</span>
        <Select
          label="Mip level"
          value={levelIndex}
          options={sides.map((side, at) => [at, `${at}: ${side} × ${side}`])}
          onChange={setLevelIndex}
        />
      </div>
      <div className="empty row">
        <figure className="stack">
          <Thumbnail pixels={level} size={SIZE} />
          <figcaption>The offsets, as red and green</figcaption>
        </figure>
        <figure className="stack">
          <Thumbnail pixels={floor} size={SIZE} />
          <figcaption>Applied to a chequered floor</figcaption>
        </figure>
      </div>
    </div>
  );
}
