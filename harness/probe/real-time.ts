// Taken as the probe loads, before a variation, virtual time or the scene can replace them.
export const { setTimeout: setRealTimeout, clearTimeout: clearRealTimeout } = globalThis;
export const realNow = Date.now;
