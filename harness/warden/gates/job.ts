// What passes between `check` and the process that runs ESLint.

export interface CheckFinding {
  /** From the project's root. */
  file: string;
  line: number;
  column?: number;
  /** ESLint's name for it, `syntax`, or one of `scene/build`, `scene/definition`, `scene/load` and `scene/hole`. */
  rule: string;
  /** Only an error fails the check. */
  severity: 'error' | 'warning';
  message: string;
}

export interface LintJob {
  eslintFolder: string;
  root: string;
  resultFile: string;
}

export type LintResult = { gated: string[]; findings: CheckFinding[] } | { failure: string };
