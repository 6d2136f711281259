import { AudioLines, Film, ImageOff, Images, Languages, type LucideIcon, Music } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { sameName, stemOf } from '../../../core/assets/names';
import { type Entry, entriesUnder, type FileEntry, fileRef, isFile } from '../../../core/library/entry';
import { nearestForPlatform } from '../../../core/library/lookup';
import { knownTrack } from '../../../games/mashed/assets/known-names';
import {
  carOf,
  carsUnder,
  courseScriptOf,
  detectEdition,
  isMusic,
  languagesUnder,
  platformOf,
  tracksUnder,
  voiceBanksUnder,
} from '../../../games/mashed/install/installation';
import { titleOf } from '../../../games/mashed/install/titles';
import { useLibrary } from '../../state/library';
import { hrefOf, type Route } from '../../state/route';
import { useJob } from '../../state/use-job';
import { workspace } from '../../state/workspace';
import { countText, sizeText } from '../common/format';
import { Thumbnail } from '../common/thumbnail';
import { useThumbnail } from '../gallery/use-thumbnail';
import './home.css';

const SIZE = 168;

interface Art {
  entry: FileEntry;
  index: number;
}

function CardArt({ entry, index }: Art): ReactNode {
  const { pixels, hasFailed } = useThumbnail(entry, index, SIZE);
  return (
    <Thumbnail pixels={pixels} size={SIZE}>
      {hasFailed && <ImageOff />}
    </Thumbnail>
  );
}

/** A link to a track or a car. Its picture is made only when the card is in view. */
function Card({ entry, art }: { entry: Entry; art?: Art }): ReactNode {
  const title = titleOf(entry);
  const link = useRef<HTMLAnchorElement>(null);
  const [isSeen, setIsSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setIsSeen(changes.at(-1)?.isIntersecting ?? false));
    if (link.current) observer.observe(link.current);
    return () => observer.disconnect();
  }, []);
  return (
    <a className="card" href={hrefOf({ path: entry.path })} ref={link}>
      <div className="card-art">{isSeen && art && <CardArt {...art} />}</div>
      <strong>{title?.name ?? stemOf(entry.name)}</strong>
      <span className="muted">
        {title?.isConfirmed === false ? `${stemOf(entry.name)} · name unconfirmed` : entry.name}
      </span>
    </a>
  );
}

function Shortcut({
  route,
  Icon,
  title,
  detail,
}: {
  route: Route;
  Icon: LucideIcon;
  title: string;
  detail: string;
}): ReactNode {
  return (
    <a className="card shortcut" href={hrefOf(route)}>
      <Icon />
      <strong>{title}</strong>
      <span className="muted">{detail}</span>
    </a>
  );
}

function Cards({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  return (
    children.length > 0 && (
      <section className="stack">
        <h2>{title}</h2>
        <div className="cards">{children}</div>
      </section>
    )
  );
}

export function HomePanel({ entry }: { entry: Entry }): ReactNode {
  const treeVersion = useLibrary((state) => state.treeVersion);
  const { tracks, cars, movies, banks, music, languages, previews } = useMemo(
    () => ({
      tracks: tracksUnder(entry),
      cars: carsUnder(entry).filter(isFile),
      movies: entriesUnder(entry, ({ kind }) => kind === 'movie'),
      banks: voiceBanksUnder(entry),
      music: entriesUnder(entry, isMusic),
      languages: languagesUnder(entry),
      previews: nearestForPlatform(entry, /\/trackimages\.txd(\.cmp)?$/i, workspace.host.game, entry),
    }),
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the tree changes in place
    [entry, treeVersion],
  );
  const { value: pictures, isPending } = useJob(
    async (signal) =>
      previews
        ? (await workspace.run('background', (api) => api.summarise([fileRef(previews)], false), signal))[0]
        : [],
    [previews],
  );
  const detected = detectEdition(entry);
  const platform = platformOf(entry);

  function trackArt(track: Entry): Art | undefined {
    const index = pictures?.findIndex(({ name }) => sameName(name, `${knownTrack(track.name)?.preview}1`)) ?? -1;
    const script = courseScriptOf(track);
    if (previews && index >= 0) return { entry: previews, index };
    return script && isFile(script) && !isPending ? { entry: script, index: 0 } : undefined;
  }

  return (
    <div className="home" tabIndex={0} data-first-focus>
      <header>
        <h2 title={detected && `Detected from ${detected.evidence}`}>
          {detected ? `Mashed: ${detected.edition}` : entry.name}
        </h2>
        <p className="muted">
          {platform !== 'PC' && `${platform} version · `}
          {countText(tracks.length, 'track')} and {countText(cars.length, 'car')}
        </p>
      </header>
      <div className="cards">
        {banks.length > 0 && (
          <Shortcut
            route={{ path: entry.path, view: 'voices' }}
            Icon={AudioLines}
            title="Voices"
            detail={countText(new Set(banks.map(({ name }) => name.toLowerCase())).size, 'character')}
          />
        )}
        {music.map(({ path }) => (
          <Shortcut key={path} route={{ path }} Icon={Music} title="Music" detail="The soundtrack" />
        ))}
        <Shortcut route={{ path: entry.path, view: 'gallery' }} Icon={Images} title="Gallery" detail="Every picture" />
        {languages.length > 1 && (
          <Shortcut
            route={{ path: entry.path, view: 'languages' }}
            Icon={Languages}
            title="Languages"
            detail={`${languages.length} side by side`}
          />
        )}
      </div>
      <Cards title="Tracks">
        {tracks.map((track) => (
          <Card key={track.path} entry={track} art={trackArt(track)} />
        ))}
      </Cards>
      <Cards title="Cars">
        {cars.map((car) => (
          <Card
            key={car.path}
            entry={car.parent && carOf(car.parent) ? car.parent : car}
            art={{ entry: car, index: 0 }}
          />
        ))}
      </Cards>
      <Cards title="Movies">
        {movies.map(({ path, name, size }) => (
          <Shortcut key={path} route={{ path }} Icon={Film} title={stemOf(name)} detail={sizeText(size)} />
        ))}
      </Cards>
      {!detected && <p className="muted">These files do not show which of the two Mashed games this is.</p>}
    </div>
  );
}
