import { type ReactNode, useEffect, useMemo } from 'react';
import { type FileEntry, fileRef, isFile } from '../../../core/library/entry';
import type { Starred } from '../../state/collection';
import { hrefOfItem } from '../../state/collection-links';
import { play } from '../../state/player';
import { useSettings } from '../../state/settings';
import { findEntry, partsOf } from '../../state/thing-files';
import { useLibraryJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { Player } from '../audio/player';
import { Failure } from '../common/states';
import { PictureThumbnail, Thumbnail } from '../common/thumbnail';
import { useThumbnail } from '../gallery/use-thumbnail';
import { closedText } from './collection-saving';

const SIZE = 128;

/** A request is answered once, so that reading the line again after an edit does not play it again. */
const played = new WeakSet<object>();

const ModelThumbnail = ({ entry }: { entry: FileEntry }): ReactNode => (
  <Thumbnail pixels={useThumbnail(entry, 0, SIZE).pixels} size={SIZE} />
);

interface ItemPreviewProps {
  item: Starred;
  /** Each new object asks for the line to be played, as soon as it has been read. */
  request?: object;
  onStep: (direction: 1 | -1) => void;
}

/** Plays a line, or shows a texture or a model, without leaving the collection. */
export function ItemPreview({ item, request, onStep }: ItemPreviewProps): ReactNode {
  const { isOpen, thing, kept } = item;
  const { kind, path, item: name } = thing;
  const guessedRate = useSettings((settings) => settings.guessedRate);
  const { value, latest, error } = useLibraryJob(async () => {
    if (!isOpen) return undefined;
    const entry = await findEntry(workspace, path);
    if (!isFile(entry)) return undefined;
    const hasParts = kind === 'sound' || kind === 'picture';
    return { entry, part: hasParts ? (await partsOf(workspace, entry, guessedRate))(name) : undefined };
  }, [isOpen, kind, path, name, guessedRate]);
  // The player keeps the last line while the next is read, so that it does not blink.
  const cue = useMemo(() => latest?.part?.clip && { file: fileRef(latest.entry), clip: latest.part.clip }, [latest]);
  const isReady = value !== undefined;
  useEffect(() => {
    if (!isReady || !cue || !request || played.has(request)) return;
    played.add(request);
    play(cue);
  }, [isReady, cue, request]);

  const title = kept.label || item.name;
  if (!isOpen) return <p className="note">{`${closedText(item)}. Open it to see, play or save ${title}.`}</p>;
  if (error) return <Failure name={title} text={error} />;
  if (kind === 'sound' && cue) return <Player cue={cue} title={title} onStep={onStep} />;
  return (
    <div className="row collection-preview">
      {value?.part?.levels && <PictureThumbnail picture={value.part.levels} size={SIZE} />}
      {value && kind === 'model' && <ModelThumbnail entry={value.entry} />}
      <div className="stack grow">
        <strong>{title}</strong>
        <span className="muted">{path}</span>
        <a href={hrefOfItem(item)}>Open</a>
      </div>
    </div>
  );
}
