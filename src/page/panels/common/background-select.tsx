import type { ReactNode } from 'react';
import { useSetting } from '../../state/settings';
import { optionsOf, Select } from './controls';

const BACKGROUNDS = optionsOf(['checker', 'black', 'grey', 'white', 'magenta']);

export function BackgroundSelect(): ReactNode {
  const [background, setBackground] = useSetting('pictureBackground');
  return <Select label="Background" value={background} options={BACKGROUNDS} onChange={setBackground} />;
}
