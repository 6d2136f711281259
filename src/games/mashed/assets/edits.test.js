import { expect, test } from 'vitest';
import { pizFaults } from './edits';

test('what would crash the game is refused with its reason', () => {
  const many = Array.from({ length: 129 }, (_, index) => `F${index}`);
  expect([pizFaults(many, 'Fully Loaded'), pizFaults(many, 'Drive to Survive').length]).toEqual([[], 1]);
  expect(pizFaults(['a/b', 'A\\B', 'x'.repeat(116), 'Ж', 'é'.repeat(115)], 'Fully Loaded').join()).toMatch(
    /same name.*116 letters.*not Latin-1\.$/,
  );
});
