import { Columns2, Grid2x2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LevelRef, Picture } from '../../../core/assets/pictures';
import type { Counterpart } from '../../../core/compose/pictures';
import type { Channels } from '../../../core/jobs/picture-jobs';
import { type FileEntry, fileRef } from '../../../core/library/entry';
import { hrefOf } from '../../state/route';
import { runExtra, useJob } from '../../state/use-job';
import { BackgroundSelect } from '../common/background-select';
import { Section, Select, Tool, ToolGroup } from '../common/controls';
import type { Zoom } from '../common/pan-zoom';
import { Palette } from './palette';
import { PictureActions } from './picture-actions';
import { PictureCanvas, type PictureCanvasProps } from './picture-canvas';
import { type Hover, PictureFacts, PixelReadout, usePointed } from './picture-facts';
import { CHANNEL_NAMES } from './picture-names';
import { ALL_CHANNELS, usePainted } from './use-painted';
import { ZoomTools } from './zoom-tools';

type SharedView = Pick<PictureCanvasProps, 'size' | 'zoom' | 'onZoom' | 'isTiled'>;

interface SideProps extends Counterpart {
  view: SharedView;
  level: number;
  channels: Channels;
  onHover: (hover: Hover | undefined) => void;
}

const caption = ({ platform, depth, levels }: Picture<LevelRef>): string =>
  `${platform} · ${levels[0].width} × ${levels[0].height} · ${depth}`;

function OtherPlatform({ path, picture, view, level, channels, onHover }: SideProps): ReactNode {
  const painted = usePainted(picture.levels[Math.min(level, picture.levels.length - 1)], channels);
  return (
    <figure className="column side">
      <figcaption className="note">
        <a href={hrefOf({ path, item: picture.name })}>{caption(picture)}</a>
      </figcaption>
      <PictureCanvas
        {...view}
        label={`${picture.name} for ${picture.platform}`}
        painted={painted}
        onHover={(pixel) => onHover(pixel && painted && { pixel, painted })}
      />
    </figure>
  );
}

/** State that starts afresh for each picture of a dictionary. */
function useStateFor<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [state, setState] = useState({ key, value: initial });
  return [state.key === key ? state.value : initial, (value) => setState({ key, value })];
}

interface PictureViewProps {
  entry: FileEntry;
  picture: Picture<LevelRef>;
  item?: string;
  /** More sections for the inspector. */
  children?: ReactNode;
}

export function PictureView({ entry, picture, item, children }: PictureViewProps): ReactNode {
  const { levels, name, platform } = picture;
  const [zoom, setZoom] = useStateFor<Zoom>(item ?? '', undefined);
  const [chosenLevel, setLevel] = useStateFor(item ?? '', 0);
  const [hover, setHover] = useStateFor<Hover | undefined>(item ?? '', undefined);
  const [channels, setChannels] = useState(ALL_CHANNELS);
  const [isTiled, setIsTiled] = useState(false);
  const [wantsComparing, setWantsComparing] = useState(false);
  const levelIndex = Math.min(chosenLevel, levels.length - 1);
  const level = levels[levelIndex];
  const painted = usePainted(level, channels);
  const pointed = usePointed(hover);
  const { value: others = [] } = useJob(
    async (signal) =>
      item === undefined ? [] : runExtra((api) => api.counterparts(fileRef(entry), { name, platform }), signal),
    [entry, item, name, platform],
  );
  const isComparing = wantsComparing && others.length > 0;
  const view = { zoom, onZoom: setZoom, isTiled, size: isComparing ? levels[0] : undefined };

  function chooseLevel(index: number): void {
    setLevel(index);
    if (zoom && !isComparing) setZoom({ ...zoom, scale: (zoom.scale * level.width) / levels[index].width });
  }

  return (
    <>
      <PictureActions entry={entry} item={item} levels={levels} shownLevel={levelIndex} channels={channels} />
      <div className="column picture-stage">
        <div className="toolbar">
          <ZoomTools zoom={zoom} onZoom={setZoom} />
          <ToolGroup>
            {CHANNEL_NAMES.map((channel) => (
              <Tool
                key={channel}
                label={`Show ${channel}`}
                text={channel[0].toUpperCase()}
                isOn={channels[channel]}
                onClick={() => setChannels({ ...channels, [channel]: !channels[channel] })}
              />
            ))}
          </ToolGroup>
          <ToolGroup>
            <Tool label="Tile" Icon={Grid2x2} isOn={isTiled} onClick={() => setIsTiled(!isTiled)} />
            {others.length > 0 && (
              <button
                type="button"
                className="quiet"
                aria-pressed={isComparing}
                onClick={() => setWantsComparing(!isComparing)}
              >
                <Columns2 /> Compare platforms
              </button>
            )}
          </ToolGroup>
        </div>
        <div className="panel sides">
          <figure className="column side">
            {isComparing && <figcaption className="note">{caption(picture)}</figcaption>}
            <PictureCanvas
              {...view}
              label={item ?? name}
              painted={painted}
              onHover={(pixel) => setHover(pixel && painted && { pixel, painted })}
            />
          </figure>
          {isComparing &&
            others.map((other) => (
              <OtherPlatform
                key={other.path}
                {...other}
                view={view}
                level={levelIndex}
                channels={channels}
                onHover={setHover}
              />
            ))}
        </div>
        <div className="status-bar">
          <span>{zoom ? `${Math.round(zoom.scale * 100)}%` : 'Fitted'}</span>
          {pointed ? <PixelReadout {...pointed} /> : <span>Scroll to zoom, drag to pan</span>}
        </div>
      </div>
      <aside className="inspector" aria-label="Picture details">
        <Section title="Facts">
          <PictureFacts picture={picture} painted={painted} />
        </Section>
        <Section title="View">
          {levels.length > 1 && (
            <Select
              label="Mip level"
              value={levelIndex}
              options={levels.map(({ width, height }, index) => [index, `${index}: ${width} × ${height}`])}
              onChange={chooseLevel}
            />
          )}
          <BackgroundSelect />
        </Section>
        {painted?.palette && (
          <Section title="Palette">
            <Palette palette={painted.palette} marked={pointed?.level === painted.level ? pointed.index : undefined} />
          </Section>
        )}
        {children}
      </aside>
    </>
  );
}
