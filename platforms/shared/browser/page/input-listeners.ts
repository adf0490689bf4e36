const INPUT_EVENTS = [
  'keydown',
  'keyup',
  'keypress',
  'click',
  'mousedown',
  'mouseup',
  'mousemove',
  'pointerdown',
  'pointerup',
  'focus',
  'blur',
];

/** Returns a function that says whether the scene has listened for input on the page. */
export function watchInputListeners(): () => boolean {
  let hasListened = false;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- the proxy passes `this` on
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(add, target, args: unknown[]) {
      hasListened ||= INPUT_EVENTS.includes(args[0] as string);
      return Reflect.apply(add, target, args) as unknown;
    },
  });
  const hasHandler = (target: object): boolean =>
    INPUT_EVENTS.some((type) => Reflect.get(target, `on${type}`));
  return () => hasListened || [window, document, document.body].some(hasHandler);
}
