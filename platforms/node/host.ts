// Runs in a fresh Node process, version 18.18 or later, and again in each of the scene's workers.
import { parentPort, workerData } from 'node:worker_threads';
import { runScene } from './run-scene.ts';
import type { NodeWorkerData } from './thread.ts';
import { runWorkerThread } from './worker-scope.ts';

if (parentPort) runWorkerThread(parentPort, workerData as NodeWorkerData);
// Not awaited, since Bun and Deno would then not say that nothing is left to run.
else void runScene();
