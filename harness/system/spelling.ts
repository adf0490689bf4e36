import { distance } from 'fastest-levenshtein';

/** The known word that `word` is most likely a slip for, if there is one. */
export function nearMiss(word: string, known: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  return known.find((candidate) => {
    const meant = candidate.toLowerCase();
    const edits = distance(typed, meant);
    // Two swapped letters count as two edits.
    return (
      edits <= 1 || (edits === 2 && (meant.length > 7 || sortLetters(typed) === sortLetters(meant)))
    );
  });
}

/** The second sentence of an "unknown name" error. */
export function suggest(word: string, known: readonly string[]): string {
  const meant = nearMiss(word, known);
  if (meant !== undefined) return `Did you mean "${meant}"?`;
  const shown = 20;
  return `Choose from: ${known.slice(0, shown).join(', ')}${known.length > shown ? `, and ${known.length - shown} more` : ''}.`;
}

function sortLetters(word: string): string {
  return [...word].sort().join('');
}
