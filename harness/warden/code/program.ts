import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type TS from 'typescript';
import { addLookup, type Dependencies } from '../../build/cache/dependencies.ts';
import { unique } from '../../system/lists.ts';
import { createOnce } from '../../system/once.ts';
import { decodeText } from '../../system/text-file.ts';
import type { TypeScript } from './typescript.ts';

export interface OpenProgram {
  program: TS.Program;
  /** By file, what each of its imports leads to. */
  imports: Map<string, Map<string, string | undefined>>;
  /** All that TypeScript has read or looked for. */
  listDependencies: () => Dependencies;
}

/** Reads `files` and what they import, as a bundler would find it, whatever the project compiles with. */
export function openProgram(ts: TypeScript, root: string, files: readonly string[]): OpenProgram {
  const dependencies: Dependencies = { files: [], lookups: new Map() };
  const disk = watchDisk(ts, dependencies);
  const once = createOnce();
  const optionsIn = (folder: string): TS.CompilerOptions => {
    const config = once(`folder ${folder}`, () => findConfig(ts, disk, folder));
    return once(`config ${config}`, () => ({
      ...(config !== undefined && readResolution(ts, disk, config)),
      ...fixedOptions(ts),
    }));
  };
  const imports: OpenProgram['imports'] = new Map();
  const options = optionsIn(root);
  const host = Object.assign(ts.createCompilerHost(options), disk, {
    getCurrentDirectory: () => root,
  });
  const cache = ts.createModuleResolutionCache(root, (name) => name, options);
  host.resolveModuleNameLiterals = (literals, file) => {
    const own = optionsIn(dirname(file));
    const targets = imports.get(file) ?? new Map<string, string | undefined>();
    imports.set(file, targets);
    return literals.map(({ text }) => {
      const found = ts.resolveModuleName(
        text,
        file,
        own,
        host,
        own === options ? cache : undefined,
      );
      targets.set(text, found.resolvedModule?.resolvedFileName);
      return found;
    });
  };
  return {
    program: ts.createProgram(files, options, host),
    imports,
    listDependencies: () => ({ ...dependencies, files: unique(dependencies.files) }),
  };
}

function fixedOptions(ts: TypeScript): TS.CompilerOptions {
  return {
    allowJs: true,
    allowImportingTsExtensions: true,
    esModuleInterop: true,
    jsx: ts.JsxEmit.Preserve,
    module: ts.ModuleKind.ESNext,
    moduleDetection: ts.ModuleDetectionKind.Force,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    noEmit: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    // Whatever lies in the folders above the project must not change the index.
    types: [],
  };
}

type Disk = Pick<TS.System, 'readFile' | 'fileExists' | 'directoryExists'>;

function watchDisk(ts: TypeScript, dependencies: Dependencies): Disk {
  const lookUp = (path: string): string => {
    addLookup(dependencies, resolve(path));
    return path;
  };
  return {
    fileExists: (path) => ts.sys.fileExists(lookUp(path)),
    directoryExists: (path) => ts.sys.directoryExists(lookUp(path)),
    readFile(path) {
      if (!ts.sys.fileExists(lookUp(path))) return undefined;
      dependencies.files.push(resolve(path));
      const bytes = readFileSync(path);
      // Bundlers take a comment in an old code page, so it must not stop the index.
      return decodeText(bytes) ?? bytes.toString().replace(/\r\n?/g, '\n');
    },
  };
}

function findConfig(ts: TypeScript, disk: Disk, folder: string): string | undefined {
  const own = ['tsconfig.json', 'jsconfig.json'].map((name) => resolve(folder, name));
  const above = dirname(folder);
  return own.find(disk.fileExists) ?? (above === folder ? undefined : findConfig(ts, disk, above));
}

/** The keys that steer imports. Vite's templates keep them in a config that the main one refers to. */
function readResolution(ts: TypeScript, disk: Disk, config: string): TS.CompilerOptions {
  const read = (path: string): TS.ParsedCommandLine | undefined =>
    ts.getParsedCommandLineOfConfigFile(path, undefined, {
      ...disk,
      useCaseSensitiveFileNames: ts.sys.useCaseSensitiveFileNames,
      getCurrentDirectory: () => dirname(path),
      readDirectory: () => [],
      onUnRecoverableConfigFileDiagnostic: () => undefined,
    });
  const main = read(config);
  const others = main?.projectReferences?.map((other) =>
    read(ts.resolveProjectReferencePath(other)),
  );
  const { options = {} } =
    [main, ...(others ?? [])].find((one) => one?.options.paths) ?? main ?? {};
  const keys = ['baseUrl', 'paths', 'pathsBasePath', 'customConditions'];
  return Object.fromEntries(keys.map((key) => [key, options[key] as TS.CompilerOptionsValue]));
}
