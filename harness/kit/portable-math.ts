// Importing this module puts its functions into Math. Import it first: some engines keep their own
// reference to Math.sin.
import * as functions from './math/functions.ts';

export * from './math/functions.ts';

Object.assign(Math, functions);
