// Runs in each worker of an Emscripten build, before the worker's own script.
import { skipWaits } from '../emscripten/event-loop.ts';
import { hideNode } from '../emscripten/page.ts';

hideNode();
skipWaits((callback) => callback());
