export { defineScene } from './kit/define-scene.ts';
export type * from './probe/scene.ts';
