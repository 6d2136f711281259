import { expect, test } from 'vitest';
import { writeLed } from '../../../games/mashed/formats/led';
import { readAsset, withWord } from '../../../testing/formats';
import { putNumbers } from './editable';

test('a number changes only its own four bytes, within its range', async () => {
  const file = writeLed([]);
  const slot = (await readAsset('a.led', file)).tables[0].slots[2][1];
  expect(putNumbers(file, [[slot, 1]])).toEqual(withWord(file, 12 + 24, 0x3f800000));
  expect(() => putNumbers(file, [[slot, 91]])).toThrow('-90 to 90');
});
