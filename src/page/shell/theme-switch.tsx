import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tool } from '../panels/common/controls';
import { switchTheme, useIsDark } from '../state/theme';

export function ThemeSwitch(): ReactNode {
  const isDark = useIsDark();
  return (
    <Tool label={`Switch to the ${isDark ? 'light' : 'dark'} theme`} Icon={isDark ? Sun : Moon} onClick={switchTheme} />
  );
}
