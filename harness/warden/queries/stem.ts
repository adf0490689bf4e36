const FILLER = new Set(
  'a an and as at by does for from how in is it its of on or that the what why with'.split(' '),
);

/** Rough, and the same for a text and a query: `rotate`, `rotates` and `rotating` meet at `rotat`. Null for a word that says nothing. */
export function stem(term: string): string | null {
  const word = term.toLowerCase();
  return FILLER.has(word) ? null : word.replace(/(?<=.{3})(ing|ed|es|e|(?<!s)s)$/, '');
}
