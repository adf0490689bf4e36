import { PlatformError } from './errors.ts';

/** The platform took a run away, for a reason that no scene can cause. The run is made once more. */
export class RunInterrupted extends PlatformError {}
