import { fileURLToPath } from 'node:url';
import test from 'ava';
import ts from 'typescript';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

test('floats in state or signals, implicit integers and undeclared reads are type errors', (t) => {
  const { config } = ts.readConfigFile(pathOf('../../tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, pathOf('../..'));
  const file = pathOf('type-errors.ts');
  const program = ts.createProgram([file], { ...options, types: [], lib: ['lib.es2023.d.ts'] });
  const source = program.getSourceFile(file);
  const problems = program
    .getSemanticDiagnostics(source)
    .map(
      ({ start, messageText }) =>
        `line ${source.getLineAndCharacterOfPosition(start).line + 1}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );
  t.deepEqual(problems, []);
});
