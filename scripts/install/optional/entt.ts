import { condaInstall } from '../conda.ts';

/** The headers that examples/entt/ is built with. */
export default function installEntt(): Promise<void> {
  return condaInstall('entt');
}
