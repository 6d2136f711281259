import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import { useBusy } from '../../state/busy';

/** Like React's `lazy`, without the 300 ms that Suspense holds its fallback for. */
export function lazyComponent<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ((props: Props) => ReactNode) & { preload(): void } {
  let loaded: ComponentType<Props> | undefined;
  const fetchOnce = async (): Promise<void> => {
    loaded ??= await load();
  };

  function Lazy(props: Props): ReactNode {
    const [outcome, setOutcome] = useState<'loaded' | 'failed'>();
    const Loaded = loaded;
    useBusy(!Loaded && !outcome);
    useEffect(() => {
      if (!Loaded)
        fetchOnce().then(
          () => setOutcome('loaded'),
          () => setOutcome('failed'),
        );
    }, [Loaded]);
    if (Loaded) return <Loaded {...props} />;
    return (
      outcome === 'failed' && (
        <p role="alert" className="empty">
          This part of the viewer could not be loaded. Reload the page.
        </p>
      )
    );
  }
  // A failed preload is ignored here, and reported when the component is rendered.
  return Object.assign(Lazy, { preload: () => void fetchOnce().catch(() => undefined) });
}
