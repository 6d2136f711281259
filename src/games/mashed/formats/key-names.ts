const letters = (row: string): string[] => row.split('');
const numpad = (keys: string): string[] => letters(keys).map((key) => `Numpad ${key}`);

/** DirectInput's scan codes, on a US keyboard: runs of keys by their first code. */
const RUNS: [number, string[]][] = [
  [0x01, ['Esc', ...letters('1234567890-='), 'Backspace', 'Tab', ...letters('QWERTYUIOP[]'), 'Enter', 'Left Ctrl']],
  [
    0x1e,
    [
      ...letters("ASDFGHJKL;'`"),
      'Left Shift',
      ...letters('\\ZXCVBNM,./'),
      'Right Shift',
      'Numpad *',
      'Left Alt',
      'Space',
      'Caps Lock',
    ],
  ],
  [
    0x3b,
    [
      ...Array.from({ length: 10 }, (_, index) => `F${index + 1}`),
      'Num Lock',
      'Scroll Lock',
      ...numpad('789-456+1230.'),
    ],
  ],
  [0x57, ['F11', 'F12']],
  [0x9c, ['Numpad Enter', 'Right Ctrl']],
  [0xb5, ['Numpad /']],
  [0xb7, ['Print Screen', 'Right Alt']],
  [
    0xc5,
    ['Pause', '', 'Home', 'Up', 'Page Up', '', 'Left', '', 'Right', '', 'End', 'Down', 'Page Down', 'Insert', 'Delete'],
  ],
  [0xdb, ['Left Windows', 'Right Windows', 'Menu']],
];

const NAMES = new Map(RUNS.flatMap(([first, names]) => names.map((name, index) => [first + index, name] as const)));

export const keyName = (code: number): string => NAMES.get(code) || 'unknown key';
