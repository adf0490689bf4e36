import { combine } from './values.ts';

const KEPT_FRAMES = 12;

/** The calls and writes that are under way, by site. Unlike an Error's stack it is the same in every engine. */
export class CallStack {
  depth = 0;
  private readonly sites: number[] = [0];
  /** A hash of the sites up to each depth. */
  private readonly contexts: number[] = [0];
  private quietFromDepth = Infinity;

  get isQuiet(): boolean {
    return this.depth >= this.quietFromDepth;
  }

  /** Gives the depth to go back to. After a throw, the next call to end sets it right. */
  push(site: number, isQuiet: boolean): number {
    const depth = this.depth++;
    this.sites[this.depth] = site;
    this.contexts[this.depth] = combine(this.contexts[depth]!, site);
    if (isQuiet && depth < this.quietFromDepth) this.quietFromDepth = this.depth;
    return depth;
  }

  popTo(depth: number): void {
    // A call with an await among its arguments ends on another stack than it began on.
    if (depth < this.depth) this.depth = depth;
    if (this.depth < this.quietFromDepth) this.quietFromDepth = Infinity;
  }

  keyOf(site: number): number {
    return combine(this.contexts[this.depth]!, site);
  }

  /** The site, and then the innermost calls. */
  list(site: number): number[] {
    const from = Math.max(1, this.depth + 1 - KEPT_FRAMES);
    return [site, ...this.sites.slice(from, this.depth + 1).reverse()];
  }
}
