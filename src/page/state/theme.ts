import { create } from 'zustand';
import { useSystemIsDark } from './media';
import { useSettings } from './settings';

export const useIsDark = create(() => false);

function applyTheme(): void {
  const { theme } = useSettings.getState();
  const isDark = theme === 'dark' || (theme !== 'light' && useSystemIsDark.getState());
  // The page's colours change first, because a canvas reads them as it redraws.
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  useIsDark.setState(isDark, true);
}

applyTheme();
useSystemIsDark.subscribe(applyTheme);
useSettings.subscribe(({ theme }, last) => theme !== last.theme && applyTheme());

/** Switching to the theme that the system has makes the page follow the system again. */
export function switchTheme(): void {
  const wantsDark = !useIsDark.getState();
  const chosen = wantsDark ? 'dark' : 'light';
  useSettings.setState({ theme: wantsDark === useSystemIsDark.getState() ? 'system' : chosen });
}
