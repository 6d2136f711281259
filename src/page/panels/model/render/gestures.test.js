import { expect, test } from 'vitest';
import { Gestures } from './gestures';

const finger = (pointerId, x) => ({ pointerId, pointerType: 'touch', isPrimary: pointerId === 1, button: 0, x, y: 0 });

test('an unsteady tap is a click, and a drag that comes back is not', () => {
  const gestures = new Gestures();
  gestures.down(finger(1, 0));
  expect(gestures.up(finger(1, 8))).toBe(true);
  gestures.down(finger(1, 0));
  gestures.move(finger(1, 40));
  expect(gestures.up(finger(1, 0))).toBe(false);
});

test('a pinch is measured, and its still finger picks nothing', () => {
  const gestures = new Gestures();
  gestures.down(finger(1, 0));
  gestures.down(finger(2, 50));
  expect(gestures.move(finger(1, -30))).toBe(30);
  expect([gestures.up(finger(1, -30)), gestures.up(finger(2, 50))]).toEqual([false, false]);
});
