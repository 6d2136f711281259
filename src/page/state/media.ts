import { create, type StoreApi, type UseBoundStore } from 'zustand';

/** A store that says whether a media query matches. */
function mediaStore(query: string): UseBoundStore<StoreApi<boolean>> {
  const media = matchMedia(query);
  const store = create(() => media.matches);
  media.addEventListener('change', () => store.setState(media.matches, true));
  return store;
}

export const useSystemIsDark = mediaStore('(prefers-color-scheme: dark)');

/** Whether the window has a phone's width. The style sheets use the same limit. */
export const useIsNarrow = mediaStore('(width < 700px)');
