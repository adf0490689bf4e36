import type { Variation } from './variation.ts';

/** Each language orders text in another way than English, and the zones lie far apart. */
const LOCALES = [
  { language: 'sv-SE', timeZone: 'Pacific/Kiritimati' },
  { language: 'da-DK', timeZone: 'America/St_Johns' },
  { language: 'tr-TR', timeZone: 'Pacific/Chatham' },
];

export const locale: Variation = (seed) =>
  LOCALES.map((place) => ({
    label: `${place.language}, ${place.timeZone}`,
    conditions: { locale: place, seed },
    capability: 'locale',
  }));
