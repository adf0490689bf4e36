// Apart from engine/index.ts, so that a game with no bodies does not bundle Rapier.
export { Debris, fracture } from './fracture.ts';
export { Contact, Impact, Push, Release, Shatter } from './signals.ts';
export { GRAVITY, physics } from './solver.ts';
