import { type DOMAttributes, type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { stepByKey } from './list-keys';
import './context-menu.css';

export interface MenuItem {
  label: string;
  run: () => void;
}

interface OpenMenu {
  items: MenuItem[];
  x: number;
  y: number;
  /** Where the menu is rendered. Outside a dialog that holds its list, it could be neither seen nor reached. */
  host: Element;
  row: HTMLElement;
}

const LONG_PRESS_MS = 500;

function Menu({ menu, onClose }: { menu: OpenMenu; onClose: () => void }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [opener] = useState(document.activeElement);
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    box.style.left = `${Math.max(0, Math.min(menu.x, innerWidth - box.offsetWidth))}px`;
    box.style.top = `${Math.max(0, Math.min(menu.y, innerHeight - box.offsetHeight))}px`;
    box.querySelector('button')?.focus();
    // The menu's row need not be the selected one, so it is marked while the menu is open.
    menu.row.toggleAttribute('data-has-menu', true);
    return () => menu.row.removeAttribute('data-has-menu');
  }, [menu]);

  function close(): void {
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    onClose();
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    // The page's own shortcuts wait until the menu has closed.
    event.stopPropagation();
    const buttons = [...event.currentTarget.querySelectorAll('button')];
    const from = buttons.findIndex((button) => button === event.target);
    const step = stepByKey(event.key, from, buttons.length);
    if (step !== undefined) buttons[step].focus();
    else if (event.key === 'Escape' || event.key === 'Tab') close();
    else return;
    event.preventDefault();
  }

  return createPortal(
    <div onContextMenu={(event) => [event.preventDefault(), event.stopPropagation()]}>
      <div className="context-backdrop" onPointerDown={close} onMouseDown={(event) => event.preventDefault()} />
      <div role="menu" aria-label="Actions" className="context-menu" ref={element} onKeyDown={onKeyDown}>
        {menu.items.map(({ label, run }) => (
          <button type="button" role="menuitem" className="quiet" key={label} onClick={() => [close(), run()]}>
            {label}
          </button>
        ))}
      </div>
    </div>,
    menu.host,
  );
}

/**
 * Gives the rows or tiles of a list a menu, which a right-click, a long press, the Menu key or Shift+F10 opens. Spread
 * the handlers on the list, give each row its index as `data-place`, and render the menu beside the list.
 */
export function useContextMenu(
  itemsAt: ((place: number) => MenuItem[]) | undefined,
): [handlers: DOMAttributes<HTMLElement>, menu: ReactNode] {
  const [menu, setMenu] = useState<OpenMenu>();
  const press = useRef<{ timer?: ReturnType<typeof setTimeout>; hasOpened?: boolean }>({});
  const endPress = (): void => clearTimeout(press.current.timer);

  /** Without a point, the menu opens at the row that the keys are on. Gives whether there was a menu to open. */
  function open(target: EventTarget, point?: { x: number; y: number }): boolean {
    if (!(target instanceof Element)) return false;
    const active = point ? null : document.getElementById(target.getAttribute('aria-activedescendant') ?? '');
    const row = (active ?? target).closest<HTMLElement>('[data-place]');
    const items = (row && itemsAt?.(Number(row.dataset.place))) ?? [];
    if (!row || items.length === 0) return false;
    const { left, bottom } = row.getBoundingClientRect();
    const host = row.closest('dialog, [popover]') ?? document.body;
    setMenu({ items, host, row, ...(point ?? { x: Math.max(0, left) + 24, y: bottom }) });
    return true;
  }

  const handlers: DOMAttributes<HTMLElement> = {
    onContextMenu(event) {
      if (open(event.target, { x: event.clientX, y: event.clientY })) event.preventDefault();
    },
    onKeyDownCapture(event) {
      const isMenuKey = event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey);
      if (isMenuKey && open(event.target)) event.preventDefault();
    },
    // Safari sends no contextmenu event for a long press. A finger that scrolls cancels its pointer, and so the press.
    onPointerDown({ pointerType, target, clientX: x, clientY: y }) {
      endPress();
      press.current = {};
      if (pointerType !== 'mouse')
        press.current.timer = setTimeout(() => (press.current.hasOpened = open(target, { x, y })), LONG_PRESS_MS);
    },
    onPointerUp: endPress,
    onPointerCancel: endPress,
    // Lifting the finger would otherwise click whatever is under it by then.
    onTouchEnd: (event) => press.current.hasOpened && event.cancelable && event.preventDefault(),
  };
  return [itemsAt ? handlers : {}, menu && <Menu menu={menu} onClose={() => setMenu(undefined)} />];
}
