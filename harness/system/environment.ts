/**
 * What a process needs to start. Every other variable could be a switch that changes the sim,
 * NODE_OPTIONS above all.
 */
const ALLOWED = [
  'PATH',
  'HOME',
  'TMPDIR',
  'TEMP',
  'TMP',
  'SYSTEMROOT',
  'WINDIR',
  'USERPROFILE',
  'LOCALAPPDATA',
  'APPDATA',
];

/** What every run has, unless the `locale` variation changes it. */
export const DEFAULT_LOCALE = { language: 'en-US', timeZone: 'UTC' };

export function cleanEnvironment(additions: Record<string, string> = {}): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => ALLOWED.includes(name.toUpperCase()));
  return { ...(Object.fromEntries(kept) as Record<string, string>), ...additions };
}

/** Engines read these through ICU, so the system need not have the locale installed. */
export function localeVariables({ language, timeZone } = DEFAULT_LOCALE): Record<string, string> {
  return { LC_ALL: `${language.replace('-', '_')}.UTF-8`, TZ: timeZone };
}
