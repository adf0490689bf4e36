/**
 * A module that stands for `import * as wasm from './x.wasm'`, as wasm-bindgen writes it. Its default export is the file's URL.
 * Gives undefined if the file needs imports that only its user can supply.
 */
export function wasmModuleSource(
  bytes: Uint8Array<ArrayBuffer>,
  urlExpression: string,
): string | undefined {
  if (!WebAssembly.validate(bytes)) return undefined;
  const module = new WebAssembly.Module(bytes);
  const sources = [...new Set(WebAssembly.Module.imports(module).map((needed) => needed.module))];
  if (!sources.every((source) => source.startsWith('.'))) return undefined;
  const names = WebAssembly.Module.exports(module)
    .map(({ name }) => name)
    .filter((name) => name !== 'default');
  const imports = sources
    .map((source, index) => `${JSON.stringify(source)}: source${index}`)
    .join(', ');
  return [
    ...sources.map((source, index) => `import * as source${index} from ${JSON.stringify(source)};`),
    `const url = ${urlExpression};`,
    `const { instance } = await WebAssembly.instantiate(await (await fetch(url)).arrayBuffer(), { ${imports} });`,
    ...names.map(
      (name, index) =>
        `const export${index} = instance.exports[${JSON.stringify(name)}]; export { export${index} as ${JSON.stringify(name)} };`,
    ),
    'export default url;',
  ].join('\n');
}
