/** What each package manager calls a program. One that is left out does not have it. */
export interface Packages {
  apt?: string;
  winget?: string;
  brew?: string;
}

export const GCC = {
  apt: 'build-essential',
  winget: 'BrechtSanders.WinLibs.POSIX.UCRT',
  brew: 'gcc',
};

/** MinGW comes with them. */
export const BINUTILS = { apt: 'binutils', winget: GCC.winget, brew: 'binutils' };

export const EMSCRIPTEN = { apt: 'emscripten', brew: 'emscripten' };

/** The command that gets a program from this system's usual package manager. */
export function installCommand(packages: Required<Packages>): string;
export function installCommand(packages: Packages): string | undefined;
export function installCommand({ apt, winget, brew }: Packages): string | undefined {
  if (process.platform === 'win32') return winget && `winget install ${winget}`;
  if (process.platform === 'darwin') return brew && `brew install ${brew}`;
  return apt && `sudo apt-get install ${apt}`;
}

/** The same, to end a message with. It is empty if there is no such command. */
export function adviseInstalling(packages: Packages): string {
  const command = installCommand(packages);
  if (!command) return '';
  return `${command.startsWith('sudo') ? 'On Debian' : 'For instance'}: ${command}`;
}
