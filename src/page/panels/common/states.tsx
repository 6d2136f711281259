import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { sameName } from '../../../core/assets/names';
import { describeProblem, type Problem } from '../../../core/assets/problem';
import { useBusy } from '../../state/busy';
import { useRoute } from '../../state/route';
import { countText } from './format';

export function Loading(): ReactNode {
  useBusy(true);
  return <p className="loading">Reading…</p>;
}

export function Failure({ name, problem, text }: { name: string; problem?: Problem; text?: string }): ReactNode {
  return (
    <div role="alert" className="banner">
      <CircleAlert />
      <p>
        <strong>{name}</strong> – {problem ? describeProblem(problem) : text}
      </p>
    </div>
  );
}

export function Warnings({ name, problems }: { name: string; problems: Problem[] }): ReactNode {
  if (problems.length === 0) return null;
  const [first, ...others] = problems.map(describeProblem);
  const headline = (
    <>
      <strong>{name}</strong> – {first}
    </>
  );
  return (
    <div role="status" className="banner">
      <TriangleAlert />
      {others.length === 0 ? (
        <p>{headline}</p>
      ) : (
        <details className="grow">
          <summary>
            {headline} And {countText(others.length, 'more warning')}.
          </summary>
          <ul tabIndex={0}>
            {[...new Set(others)].map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

/** Shows a message if the URL's `item` is not one of `names`. */
export function UnknownItem({ names }: { names: string[] }): ReactNode {
  const item = useRoute((route) => route.item);
  if (item === undefined || names.some((name) => sameName(name, item))) return null;
  return <Failure name={item} text="Nothing here has this name, so the first item is shown instead." />;
}
