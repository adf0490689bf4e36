/** `(func (export "f") (param f32) (result i32) (i32.reinterpret_f32 (f32.div (local.get 0) (local.get 0))))` */
const DIVIDE_BY_ITSELF = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 125, 1, 127, 3, 2, 1, 0, 7, 5, 1, 1, 102, 0, 0, 10,
  10, 1, 8, 0, 32, 0, 32, 0, 149, 188, 11,
];

/** An expression for any engine: the bits of 0 / 0, which the CPU chooses. It is WASM, because some engines tidy the NaNs of JavaScript. */
export const NAN_BITS = `new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array([${DIVIDE_BY_ITSELF.join()}]))).exports.f(0)`;

/** Only x86 sets the sign bit. */
export const IS_X86 = `${NAN_BITS} < 0`;

/** The architecture of a program on this machine. It can differ from Node's own, as under Rosetta. */
export function localArch(isX86: boolean): string {
  if (isX86 === isX86Arch(process.arch)) return process.arch;
  return isX86 ? 'x64' : 'arm64';
}

export function isX86Arch(arch: string): boolean {
  return arch === 'x64' || arch === 'ia32';
}
