// Browsers limit how often a page may change its history, and holding an arrow key in the tree passes that limit.
// WebKit then throws, and Chromium ignores the call. So the page goes on regardless, and the URL catches up later.

export interface Step {
  /** The step's state in the browser. It is null if a link or the address bar made the step. */
  name: unknown;
  href: string;
}

const RETRY_MS = 1000;

/** What the browser has refused so far. */
let owed: { step: Step; isNew: boolean; timer: ReturnType<typeof setTimeout> } | undefined;

function forgetOwed(): void {
  clearTimeout(owed?.timer);
  owed = undefined;
}

// The user has gone somewhere else, which must not be undone.
addEventListener('hashchange', forgetOwed);

/** The step that the page is on, whether or not the browser has taken it yet. */
export const currentStep = (): Step => owed?.step ?? { name: history.state, href: location.hash };

/** Adds a step to the history, or replaces the current one. Steps that are refused one after another become one. */
export function writeStep(step: Step, mode: 'push' | 'replace'): void {
  const isNew = mode === 'push' || owed?.isNew === true;
  forgetOwed();
  try {
    history[isNew ? 'pushState' : 'replaceState'](step.name, '', step.href);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === 'SecurityError')) throw error;
  }
  const isTaken = history.state === step.name && (isNew || location.hash === step.href);
  if (!isTaken) owed = { step, isNew, timer: setTimeout(() => writeStep(step, 'replace'), RETRY_MS) };
}
