// What the app is called and where its files lie. The page's script shares this, so it imports nothing.

export const APP_ID = 'dev.samesim.harness';

/** Capacitor answers for this by intercepting requests. Nothing listens there. */
export const ORIGIN = 'https://localhost';

export const CONTENTS_FILE = 'samesim-contents.json';

/** Lies in each artifact's folder. */
export const MANIFEST_FILE = 'samesim-bundle.json';

export interface AppContents {
  /** The hash of samesim's version and of the page's script, which has the probe in it. */
  probe: string;
  bundles: { scene: string; hash: string }[];
}

export interface BundleManifest {
  hash: string;
  /** Each file with its SHA-256, in hex. */
  files: [string, string][];
}

export function bundleFolder(hash: string): string {
  return `bundles/${hash}`;
}
