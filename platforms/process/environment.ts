/** What a process needs to start. Every other variable could be a switch that changes the sim, NODE_OPTIONS above all. */
const ALLOWED = ['PATH', 'HOME', 'TMPDIR', 'TEMP', 'TMP', 'SYSTEMROOT', 'WINDIR', 'USERPROFILE', 'LOCALAPPDATA', 'APPDATA'];

export function cleanEnvironment(additions: Record<string, string> = {}): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => ALLOWED.includes(name.toUpperCase()));
  return { ...(Object.fromEntries(kept) as Record<string, string>), ...additions };
}
