import { afterEach, expect, test, vi } from 'vitest';

afterEach(() => void vi.useRealTimers().unstubAllGlobals());

/** A page in a browser that calls `refuse` instead of changing its history, for as long as `isLimited` is set. */
async function openTab(refuse) {
  const events = new EventTarget();
  const tab = { steps: [{ state: null, hash: '#/a' }], isLimited: false };
  const change = (dropped) => (state, _title, hash) =>
    tab.isLimited ? refuse() : tab.steps.splice(tab.steps.length - dropped, dropped, { state, hash });
  const onLastStep = (name) => ({ get: () => tab.steps.at(-1)[name] });
  vi.useFakeTimers().resetModules();
  vi.stubGlobal('addEventListener', events.addEventListener.bind(events));
  vi.stubGlobal('location', Object.defineProperty({}, 'hash', onLastStep('hash')));
  vi.stubGlobal(
    'history',
    Object.defineProperty({ pushState: change(0), replaceState: change(1) }, 'state', onLastStep('state')),
  );
  const andTell = (move) => (hash) => [move(hash), events.dispatchEvent(new Event('hashchange'))];
  return Object.assign(tab, await import('./route'), await import('./visit'), {
    back: andTell(() => tab.steps.pop()),
    followLink: andTell((hash) => tab.steps.push({ state: null, hash })),
    hashes: () => tab.steps.map(({ hash }) => hash),
  });
}

function throwing() {
  throw new DOMException('Attempt to use history.pushState() more than 100 times per 10 seconds', 'SecurityError');
}

const BROWSERS = [
  ['throws', throwing],
  ['does nothing', () => undefined],
];

test.each(BROWSERS)('past the limit of a browser that %s, the page moves on and the URL follows', async (_, refuse) => {
  const tab = await openTab(refuse);
  tab.useVisit.setState({ kept: { zoom: 2 } });
  tab.isLimited = true;
  for (const path of ['b', 'c']) tab.navigate({ path });
  tab.selectItem('7');
  vi.advanceTimersByTime(3000);
  expect([tab.useRoute.getState(), tab.hashes()]).toMatchObject([{ path: 'c', item: '7' }, ['#/a']]);
  tab.isLimited = false;
  vi.advanceTimersByTime(3000);
  expect(tab.hashes()).toEqual(['#/a', '#/c?item=7']);
  tab.back();
  expect(tab.useVisit.getState()).toMatchObject({ path: 'a', kept: { zoom: 2 } });
});

test.each(BROWSERS)('a link that is followed past the limit of a browser that %s holds', async (_, refuse) => {
  const tab = await openTab(refuse);
  tab.isLimited = true;
  tab.navigate({ path: 'b' });
  tab.followLink('#/c');
  tab.isLimited = false;
  vi.advanceTimersByTime(3000);
  expect([tab.useRoute.getState().path, tab.hashes(), vi.getTimerCount()]).toEqual(['c', ['#/a', '#/c'], 0]);
});
