import { create } from 'zustand';
import { currentStep, writeStep } from './history-step';
import { newVisit, nextVisit, useVisit, type Visit } from './visit';

/** What the URL's fragment says: `#/path?view=…&item=…`. */
export interface Route {
  path: string;
  /** A texture, clip, row or line within the entry. */
  item?: string;
  /** One of the entry's tabs. */
  view?: string;
  /** Where the camera of a 3D view is. */
  camera?: string;
}

/** A hand-typed fragment may hold a lone percent sign. */
const decode = (text: string): string =>
  new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get('_') ?? '';

function parseRoute(fragment: string): Route {
  const [path, ...query] = fragment.replace(/^#\/?/, '').split('?');
  const parameters = new URLSearchParams(query.join('?'));
  return {
    path: decode(path),
    item: parameters.get('item') ?? undefined,
    view: parameters.get('view') ?? undefined,
    camera: parameters.get('camera') ?? undefined,
  };
}

export function hrefOf({ path, item, view, camera }: Route): string {
  const query = new URLSearchParams({
    ...(view && { view }),
    ...(item !== undefined && { item }),
    ...(camera && { camera }),
  }).toString();
  return `#/${path.toWellFormed().split('/').map(encodeURIComponent).join('/')}${query && `?${query}`}`;
}

export const useRoute = create<Route>(() => parseRoute(location.hash));

/** The visits of the history's other steps. A step's state in the browser is only a random number that names it. */
const visits = new Map<unknown, Visit>();
let step: unknown;

function enter(route: Route, visit: Visit): void {
  visits.set(step, useVisit.getState());
  // A step that a link or the address bar made has no name yet.
  if (currentStep().name === null) writeStep({ ...currentStep(), name: Math.random() }, 'replace');
  step = currentStep().name;
  useVisit.setState(visit);
  useRoute.setState(route);
}

enter(useRoute.getState(), newVisit(useRoute.getState().path));

addEventListener('hashchange', () => {
  const [route, last] = [parseRoute(location.hash), useVisit.getState()];
  // A tab's link names the item that the tab showed last, and is no reason to drop its filters.
  const showsItem = route.item !== undefined && !Object.values(last.items).includes(route.item);
  const known = history.state === step ? undefined : visits.get(history.state);
  enter(route, known ?? nextVisit(last, route.path, showsItem));
});

export function navigate(route: Route, mode: 'push' | 'replace' = 'push'): void {
  const href = hrefOf(route);
  const current = currentStep();
  if (href !== current.href) writeStep({ name: mode === 'push' ? Math.random() : current.name, href }, mode);
  const showsItem = mode === 'push' && route.item !== undefined;
  enter(parseRoute(href), nextVisit(useVisit.getState(), route.path, showsItem));
}

/** Selects an item within the current entry, without adding a step to the browser's history. */
export const selectItem = (item: string | undefined): void => navigate({ ...useRoute.getState(), item }, 'replace');
