import type { Fixed } from '../math/fixed.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Id } from '../model/data.ts';
import { signal } from '../model/signal.ts';

/** To the solver: adds to a body's velocity, whatever its mass. */
export const Push = signal<{ velocity: Vec3 }>('push');

/** To the solver: lets an anchored body move. It applies before the step's pushes. */
export const Release = signal('release');

/** From the solver, to both bodies, when they start to touch. */
export const Contact = signal<{ other: Id }>('contact');

/** From the solver, to both bodies, while they press on each other with more than one's `impactsAbove`. */
export const Impact = signal<{ other: Id; force: Fixed }>('impact');

/** To the fracture stage: replaces a box with debris of a material, which flies apart at `burst` metres a second. */
export const Shatter = signal<{ material: string; burst: Fixed }>('shatter');
