import type { DependencyList, ReactNode } from 'react';
import { hrefOf } from '../../state/route';
import { useLibraryJob } from '../../state/use-job';
import { type PageJob, workspace } from '../../state/workspace';
import { Section } from './controls';

const MOST_SHOWN = 60;
/** The search waits this long, so that stepping through files does not start one for each file. */
const DELAY_MS = 400;

interface LinksSectionProps {
  title: string;
  /** Finds the paths to link to. */
  job: PageJob<string[]>;
  dependencies: DependencyList;
  /** The text to show when there are no links. Without it, an empty section is hidden. */
  none?: string;
  children?: ReactNode;
}

export function LinksSection({ title, job, dependencies, none, children }: LinksSectionProps): ReactNode {
  const { value: paths, error } = useLibraryJob(async (signal) => {
    await new Promise((done) => setTimeout(done, DELAY_MS));
    return workspace.run('background', job, signal);
    // oxlint-disable-next-line react-hooks/exhaustive-deps -- the caller lists what its job reads
  }, dependencies);
  if (!none && !paths?.length) return null;
  return (
    <Section title={title}>
      <div className="links">
        {paths?.slice(0, MOST_SHOWN).map((path) => (
          <a key={path} href={hrefOf({ path })} title={path}>
            {path.split('/').slice(-2).join('/')}
          </a>
        ))}
        {!paths?.length && <span className="muted">{error ?? (paths ? none : 'Looking…')}</span>}
        {paths && paths.length > MOST_SHOWN && <span className="muted">and {paths.length - MOST_SHOWN} more</span>}
      </div>
      {children}
    </Section>
  );
}
