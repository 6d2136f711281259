import { expect, test } from 'vitest';
import { timeLeftText } from './time-left';

test.each([
  [0, 20, undefined],
  [0.01, 2, undefined],
  [1, 20, undefined],
  [0.99, 20, 'About 10 seconds left'],
  [0.5, 24, 'About 30 seconds left'],
  [0.5, 58, 'About 1 minute left'],
  [0.02, 10, 'About 8 minutes left'],
])('with %d done after %d seconds, the estimate is %s', (share, elapsed, text) => {
  expect(timeLeftText(share, elapsed)).toBe(text);
});
