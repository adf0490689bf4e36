import { visible } from './words.ts';

/** HTML or XML that is safe to put in a document. Only `markup` and `verbatim` make it. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/**
 * A template whose values stay text, in elements and in quoted attributes. False and undefined
 * leave nothing.
 */
export function markup(pieces: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(
    pieces.reduce((source, piece, index) => source + sourceOf(values[index - 1]) + piece),
  );
}

/** Only for samesim's own constants and for base64. */
export function verbatim(source: string): Markup {
  return new Markup(source);
}

function sourceOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (content instanceof Markup) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  return visible(String(content)).replace(
    /[&<>"']/g,
    (character) => ENTITIES[character] ?? character,
  );
}
