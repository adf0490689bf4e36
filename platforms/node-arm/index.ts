import { nodeFor } from '../shared/qemu/node.ts';

export default nodeFor('arm');
