import { afterEach, expect, test, vi } from 'vitest';

const KEY = 'mashed-viewer-settings';

/** What version 1 stored before there was a theme or an up axis. No value is the default. */
const VERSION_1 = {
  treeWidth: 222,
  volume: 0.25,
  guessedRate: 11_025,
  pictureBackground: 'white',
  thumbnailSize: 64,
  modelBackground: 'black',
  showsGrid: false,
  showsAxes: true,
  showsWireframe: true,
  showsNormals: true,
  showsVertexColours: false,
  showsTextures: false,
  showsChecker: true,
  isTwoSided: true,
  hasHeadlamp: true,
  shownLayers: 'Collision\nLights',
};

function store(text) {
  const map = new Map([[KEY, text]]);
  vi.stubGlobal('localStorage', { getItem: (key) => map.get(key), setItem: (key, value) => map.set(key, value) });
}

async function openTab() {
  vi.resetModules();
  return (await import('./settings')).useSettings;
}

afterEach(() => vi.unstubAllGlobals());

test('settings of version 1 open whole, and new ones take their defaults', async () => {
  store(JSON.stringify({ state: VERSION_1, version: 1 }));
  expect((await openTab()).getState()).toMatchObject({ ...VERSION_1, theme: 'system', upAxes: '' });
});

test('a change in one tab keeps what another tab, or a later version, has stored', async () => {
  store('{"state":{"volume":0.25,"later":1},"version":1}');
  const [one, two] = [await openTab(), await openTab()];
  one.setState({ theme: 'dark' });
  two.setState({ volume: 0.5 });
  expect(JSON.parse(localStorage.getItem(KEY))).toEqual({
    state: { volume: 0.5, later: 1, theme: 'dark' },
    version: 1,
  });
});

test('two tabs keep each other’s layers and up axes', async () => {
  store('{"state":{"shownLayers":"Gates\\nLights"},"version":1}');
  const [one, two] = [await openTab(), await openTab()];
  one.setState({ shownLayers: 'Lights\nCollision', upAxes: 'a/Z' });
  two.setState({ shownLayers: 'Gates\nBots', upAxes: 'b/X' });
  expect((await openTab()).getState()).toMatchObject({ shownLayers: 'Collision\nBots', upAxes: 'a/Z\nb/X' });
});

test('damaged or full storage does not stop a setting from changing', async () => {
  store('{"state');
  localStorage.setItem = () => {
    throw new Error('The quota has been exceeded.');
  };
  const settings = await openTab();
  settings.setState({ theme: 'dark' });
  expect(settings.getState()).toMatchObject({ theme: 'dark', volume: 0.8 });
});
