/** What each package manager calls a program. One that is left out does not have it. */
export interface Packages {
  apt?: string;
  winget?: string;
  brew?: string;
}

/** How this system's usual package manager gets the program. It is empty if that has none. */
export function adviseInstalling({ apt, winget, brew }: Packages): string {
  if (process.platform === 'win32') return winget ? `With winget: winget install ${winget}` : '';
  if (process.platform === 'darwin') return brew ? `With Homebrew: brew install ${brew}` : '';
  return apt ? `On Debian: sudo apt-get install ${apt}` : '';
}
