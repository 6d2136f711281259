import { create } from 'zustand';

/** What the URL's fragment says: `#/path?view=…&item=…`. */
export interface Route {
  path: string;
  /** A texture, clip, row or line within the entry. */
  item?: string;
  /** One of the entry's tabs. */
  view?: string;
}

/** A hand-typed fragment may hold a lone percent sign. */
const decode = (text: string): string =>
  new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get('_') ?? '';

function parseRoute(fragment: string): Route {
  const [path, ...query] = fragment.replace(/^#\/?/, '').split('?');
  const parameters = new URLSearchParams(query.join('?'));
  return { path: decode(path), item: parameters.get('item') ?? undefined, view: parameters.get('view') ?? undefined };
}

export function hrefOf({ path, item, view }: Route): string {
  const query = new URLSearchParams({ ...(view && { view }), ...(item !== undefined && { item }) }).toString();
  return `#/${path.toWellFormed().split('/').map(encodeURIComponent).join('/')}${query && `?${query}`}`;
}

export const useRoute = create<Route>(() => parseRoute(location.hash));

addEventListener('hashchange', () => useRoute.setState(parseRoute(location.hash)));

export function navigate(route: Route, mode: 'push' | 'replace' = 'push'): void {
  const href = hrefOf(route);
  useRoute.setState(parseRoute(href));
  if (href !== location.hash) history[mode === 'push' ? 'pushState' : 'replaceState'](null, '', href);
}

/** Selects an item within the current entry, without adding a step to the browser's history. */
export const selectItem = (item: string | undefined): void => navigate({ ...useRoute.getState(), item }, 'replace');
