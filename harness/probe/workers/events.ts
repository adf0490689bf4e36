import { replace } from '../ambient.ts';

/** Gives `target` the `on...` properties of these events, which a bare EventTarget lacks. */
export function addHandlerProperties(target: EventTarget): void {
  for (const type of ['message', 'messageerror', 'error']) {
    let handler: unknown = null;
    const listener = (event: Event): void => {
      if (typeof handler === 'function') handler.call(target, event);
    };
    Object.defineProperty(target, `on${type}`, {
      configurable: true,
      get: () => handler,
      set(value: unknown) {
        handler = value;
        target.addEventListener(type, listener);
      },
    });
  }
}

export function messageEvent(data: unknown, ports: readonly MessagePort[] = []): MessageEvent {
  const event = new MessageEvent('message', { ports: [...ports] });
  // The constructor would turn undefined into null.
  replace(event, 'data', data);
  return event;
}
