import type { HostEvent } from 'samesim';

/**
 * Returns a function that gives one step's snapshot: the actions held, and any tapped since the
 * last step.
 */
export function watchControls(controls: Readonly<Record<string, string>>): () => string[] {
  const held = new Set<string>();
  const tapped = new Set<string>();
  addEventListener('keydown', (event) => {
    if (!Object.hasOwn(controls, event.code)) return;
    event.preventDefault();
    held.add(event.code);
    if (!event.repeat) tapped.add(event.code);
  });
  addEventListener('keyup', (event) => {
    // Or Space would also press whichever button has the focus.
    if (held.delete(event.code)) event.preventDefault();
  });
  // A key that is let go in another window sends no keyup here.
  addEventListener('blur', () => held.clear());
  return () => {
    const actions = Object.entries(controls)
      .filter(([code]) => held.has(code) || tapped.has(code))
      .map(([, action]) => action);
    tapped.clear();
    return [...new Set(actions)];
  };
}

/** Clicks are given in the pixels of `screen`, whatever size the canvas is shown at. */
export function forwardHostEvents(
  canvas: HTMLElement,
  screen: { width: number },
  send: (event: HostEvent) => void,
): void {
  addEventListener('keydown', ({ key }) => send({ type: 'key', key }));
  for (const type of ['focus', 'blur'])
    addEventListener(type, () => send({ type: 'focus', focused: type === 'focus' }));
  canvas.addEventListener('click', ({ offsetX, offsetY }) => {
    const scale = screen.width / canvas.clientWidth;
    send({ type: 'click', x: offsetX * scale, y: offsetY * scale });
  });
}
