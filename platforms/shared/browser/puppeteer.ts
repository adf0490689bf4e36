import { createRequire } from 'node:module';
import type * as Puppeteer from 'puppeteer-core';

/** Its hundreds of files load a third sooner by `require` than by `import`. */
export function loadPuppeteer(): typeof Puppeteer {
  return createRequire(import.meta.url)('puppeteer-core') as typeof Puppeteer;
}
