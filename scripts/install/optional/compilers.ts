import { aptInstall } from '../apt.ts';

/**
 * C and C++ for the desktop, arm64 and wasm32, and the tools that the tests of native scenes
 * drive.
 */
export default function installCompilers(): Promise<void> {
  return aptInstall([
    'g++',
    'make',
    'cmake',
    'ccache',
    'binutils',
    'valgrind',
    ...(process.arch === 'arm64' ? [] : ['g++-aarch64-linux-gnu']),
    'clang',
    'lld',
    'wasi-libc',
    'libclang-rt-dev-wasm32',
    'libc++-dev-wasm32',
    'libc++abi-14-dev-wasm32',
  ]);
}
