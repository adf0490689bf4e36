import test from 'ava';
import { ARM, ARM64, X86_64 } from '../../platforms/shared/android/abi.ts';
import { checkExecutableAbi } from '../../platforms/shared/android/executable/elf.ts';
import { createProject } from '../support/project.js';

const header = (width, machine) =>
  Buffer.from(`7f454c46${width}0101${'00'.repeat(9)}0300${machine}`, 'hex');

test('each ABI takes its own executables and no others', async (t) => {
  const files = {
    'armeabi-v7a': header('01', '2800'),
    'arm64-v8a': header('02', 'b700'),
    x86_64: header('02', '3e00'),
    x86: header('01', '0300'),
    x32: header('01', '3e00'),
    script: '#!/bin/sh\n',
    empty: '',
  };
  const project = createProject(t, files);
  for (const abi of [ARM, ARM64, X86_64]) {
    for (const file of Object.keys(files)) {
      const checking = checkExecutableAbi(abi, 'sim', project.path(file));
      await (file === abi.name
        ? t.notThrowsAsync(checking)
        : t.throwsAsync(checking, { message: /is not an \S+ executable/ }));
    }
  }
});
