/** How far a press may move, in pixels, and still be a click. A finger is less steady than a mouse. */
const SLOP = { mouse: 4, touch: 12 };

type Contact = Pick<PointerEvent, 'pointerId' | 'pointerType' | 'isPrimary' | 'button' | 'x' | 'y'>;

/** Tells clicks and taps from drags and pinches. */
export class Gestures {
  private readonly contacts = new Map<number, Contact>();
  /** The press, for as long as it may still become a click. */
  private press?: Contact;

  down(event: Contact): void {
    if (event.isPrimary) this.contacts.clear();
    this.contacts.set(event.pointerId, event);
    this.press = this.contacts.size === 1 && event.button === 0 ? event : undefined;
  }

  /** Returns how many pixels further apart two fingers have moved. */
  move(event: Contact): number {
    if (!this.contacts.has(event.pointerId)) return 0;
    const slop = event.pointerType === 'mouse' ? SLOP.mouse : SLOP.touch;
    if (this.press && Math.hypot(event.x - this.press.x, event.y - this.press.y) >= slop) this.press = undefined;
    const before = this.spread();
    this.contacts.set(event.pointerId, event);
    return this.spread() - before;
  }

  /** Returns whether this ends a click. */
  up(event: Contact): boolean {
    this.move(event);
    const isClick = this.press?.pointerId === event.pointerId;
    this.contacts.delete(event.pointerId);
    this.press = undefined;
    return isClick;
  }

  private spread(): number {
    const [first, second] = this.contacts.values();
    return this.contacts.size === 2 ? Math.hypot(first.x - second.x, first.y - second.y) : 0;
  }
}

export function watchGestures(
  element: HTMLElement,
  { onClick, onPinch }: { onClick?: (event: PointerEvent) => void; onPinch?: (pixels: number) => void },
  { signal }: AbortController,
): void {
  const gestures = new Gestures();
  element.addEventListener('pointerdown', (event) => gestures.down(event), { signal });
  element.addEventListener(
    'pointermove',
    (event) => {
      const pixels = gestures.move(event);
      if (pixels !== 0) onPinch?.(pixels);
    },
    { signal },
  );
  element.addEventListener('pointerup', (event) => gestures.up(event) && onClick?.(event), { signal });
  element.addEventListener('pointercancel', (event) => gestures.up(event), { signal });
}
