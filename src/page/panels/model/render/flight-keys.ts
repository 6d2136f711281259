import type { Vector } from '../../../../core/assets/model';
import { isTyping } from '../../common/use-shortcuts';

export const MOVES: Partial<Record<string, Vector>> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
};
export const TURNS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/**
 * Keeps `held` up to date with the codes of the keys that steer the camera. They work wherever the focus is, except in
 * a control that has its own use for them.
 */
export function watchFlightKeys(
  canvas: HTMLElement,
  held: Set<string>,
  onPress: () => void,
  control: AbortController,
): void {
  let clicked: Element | null | undefined;

  function steers(event: KeyboardEvent): boolean {
    const { target, code } = event;
    if (target === canvas) return true;
    if (event.defaultPrevented || !(target instanceof HTMLElement) || target.closest('dialog')) return false;
    // A control that has the focus only because it was clicked does not keep the keys from the camera.
    const isClicked = target === clicked || (clicked instanceof HTMLLabelElement && target === clicked.control);
    if (MOVES[code]) return !isTyping(event) || (isClicked && target.matches('select, [type=radio]'));
    return target === document.body || (isClicked && target.matches('button, summary, [type=checkbox]'));
  }

  document.addEventListener(
    'pointerdown',
    ({ target }) =>
      (clicked = target instanceof Element ? target.closest('button, summary, label, input, select') : undefined),
    control,
  );
  document.addEventListener(
    'keydown',
    (event) => {
      if (event.key === 'Shift') held.add('Shift');
      if (event.ctrlKey || event.metaKey || event.altKey) held.clear();
      else if ((MOVES[event.code] ?? TURNS[event.code]) && steers(event)) {
        event.preventDefault();
        held.add(event.code);
        onPress();
      }
    },
    control,
  );
  document.addEventListener('keyup', ({ key, code }) => held.delete(key === 'Shift' ? key : code), control);
  addEventListener('blur', () => held.clear(), control);
  control.signal.addEventListener('abort', () => held.clear());
}
