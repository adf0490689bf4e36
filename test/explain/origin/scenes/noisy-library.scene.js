// --platform chromium
const log = [];
const profile = (work) => {
  const start = performance.now();
  work();
  log.push(Date.now(), performance.now() - start);
};
const describeHost = () =>
  (typeof navigator === 'object' ? navigator.userAgent : 'a server').toLowerCase();
const clamp = (value, most) => Math.min(value, most);

export default {
  steps: [200],
  layout: 'f64',
  create() {
    log.push(`running on ${describeHost()}`, crypto.randomUUID(), typeof document);
    if (typeof window === 'object') log.push(clamp(window.outerHeight, 5));
    const units = [5, 3, 9, 1, 7].map((rank) => ({ rank, x: 0 }));
    const cell = 10 / (globalThis.devicePixelRatio ? 1 : 2); // here
    let tick = 0;
    return {
      step() {
        profile(() => {
          log.length = clamp(describeHost().length, 20);
          units.sort((a, b) => a.x - b.x || a.rank - b.rank);
          for (const unit of units) unit.x += clamp(unit.rank, 6) + (++tick > 700 ? cell : 0);
        });
      },
      transforms(out) {
        for (const unit of units) out.add2d(unit.rank, unit.x, 0, 0);
      },
    };
  },
};
