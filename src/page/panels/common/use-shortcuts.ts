import { useEffect, useEffectEvent } from 'react';

export const isTyping = ({ target }: Event): boolean =>
  target instanceof HTMLElement &&
  target.closest('input:not([type=range], [type=checkbox]), textarea, select, [contenteditable=true], dialog') !== null;

/** The element that was last clicked. If it has the focus only for that reason, Space still goes to the player. */
let clicked: Element | null | undefined;
window.addEventListener('click', ({ target, detail }) => {
  if (detail > 0 && target instanceof Element) clicked = target.closest('button');
});
addEventListener('focusout', () => (clicked = undefined));

/** Calls `handler` for every key pressed on the page, for as long as the component is mounted. */
export function useKeyDown(handler: (event: KeyboardEvent) => void): void {
  const onKeyDown = useEffectEvent(handler);
  useEffect(() => {
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}

/** Plain keys that work anywhere on the page, unless a field or a list has used them. */
export function useShortcuts(shortcuts: Partial<Record<string, () => void>>): void {
  useKeyDown((event) => {
    const action = shortcuts[event.key] ?? shortcuts[event.key.toLowerCase()];
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    const pressesControl =
      event.key === ' ' &&
      event.target instanceof HTMLElement &&
      event.target !== clicked &&
      event.target.matches('button, summary, [type=checkbox]');
    const closesMenu = event.key === 'Escape' && document.querySelector(':popover-open') !== null;
    if (pressesControl || closesMenu) return;
    event.preventDefault();
    action();
  });
}
