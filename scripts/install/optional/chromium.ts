import { aptInstall } from '../apt.ts';

/** The tests run both the whole browser and its headless shell. */
export default function installBothChromiums(): Promise<void> {
  return aptInstall(['chromium', 'chromium-headless-shell']);
}
