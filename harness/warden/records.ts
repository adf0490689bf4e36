// The lines of the index. Paths are from the project's root, and lines count from 1.
import type { PipelineOutline } from '../contract/scene.ts';
import type { TodoWindow } from '../system/comments.ts';

export const INDEX_FILE = '.samesim/index.ndjson';

export interface ProjectIndex {
  header: IndexHeader;
  scenes: IndexedScene[];
  declarations: Declaration[];
}

export interface IndexHeader {
  kind: 'index';
  format: 1;
  /** What could not be read, and so is in no answer. */
  notices: string[];
}

export interface IndexedScene {
  kind: 'scene';
  name: string;
  file: string;
  /** The indexed files that it reaches. */
  files: string[];
  /** As the scene itself lists them. */
  holes: string[];
  pipeline: PipelineOutline | null;
}

export type DeclarationKind =
  | 'module'
  | 'function'
  | 'class'
  | 'method'
  | 'property'
  | 'variable'
  | 'interface'
  | 'type'
  | 'enum'
  | 'namespace';

/** A `module` stands for a file's code outside any declaration. */
export interface Declaration {
  kind: DeclarationKind;
  /** `FILE#NAME`, with `~2` and so on for a name that the file declares again. */
  id: string;
  /** With the declarations around it, such as `World.advance`. */
  name: string;
  /** Its names as a member of its file's objects, such as `Fixed.add`. */
  aliases: string[];
  file: string;
  line: number;
  endLine: number;
  exported: boolean;
  signature: string;
  doc: string;
  tags: string[];
  /** Ids, or names as they are written for what is not in the index, such as `Math.sqrt`. */
  callees: string[];
  /** The ids of the values that it names without calling them. */
  uses: string[];
  holes: Site[];
  debts: Debt[];
  probes: Site[];
}

export interface Site {
  line: number;
  text: string;
}

export interface Debt extends Site {
  window: TodoWindow | null;
}
