/** Wine gives it to every Windows process that it starts. */
export const WINE_VARIABLE = 'WINECONFIGDIR';

const UNDER_WINE = ' under Wine';

/** An identity's `runtime`. Wine is not Windows, so their runs must never count as one. */
export function underWine(runtime: string, version?: string): string {
  return `${runtime.replace(UNDER_WINE, '')}${UNDER_WINE}${version ? ` ${version}` : ''}`;
}

export function isUnderWine(runtime: string): boolean {
  return runtime.includes(UNDER_WINE);
}

/** For what runs on the same system as samesim. */
export function localRuntime(runtime: string): string {
  const isWine = process.platform === 'win32' && WINE_VARIABLE in process.env;
  return isWine ? underWine(runtime) : runtime;
}
