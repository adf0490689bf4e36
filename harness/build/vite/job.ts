// What passes between the command and the process that runs Vite.

export interface ViteJob {
  /** The URL of the project's own Vite. */
  viteUrl: string;
  /** With no link in it. It is also the working folder. */
  root: string;
  scenePath: string;
  preload?: string;
  flipsMinifying?: true;
  /** Gives `?raw` imports LF line endings. Such a build is hashed and never run. */
  normalizesRawText?: boolean;
  /** Where plugins are told that the output goes. */
  outDir: string;
  /** Takes the ViteResult, as `v8.serialize` writes it. */
  resultFile: string;
}

export type ViteResult = ViteOutput | ViteFailure;

export interface ViteOutput extends Observations {
  /** By file name. Source maps are among them. */
  files: Map<string, Uint8Array>;
}

/** What samesim's plugins learn during a build. */
export interface Observations {
  /** Module ids and paths. Not all of them are files. */
  inputs: Set<string>;
  publicFolder?: string;
  hasLoadedConfig: boolean;
  /** Whether a `?raw` import put CRLF into the code. */
  hasRawCrlf: boolean;
}

export interface ViteFailure {
  failure: string;
  hasLoadedConfig: boolean;
}
