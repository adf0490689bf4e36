import { CLI, packedScene, runNode, sideBySide, writeScenes, type Benchmark } from './measure.ts';

export const benchSanity: Benchmark = async (folder) => {
  // The scene is edited before each run, as it is while coding.
  let lastStep = 60;
  const sanity = async (): Promise<number> => {
    writeScenes(folder, [packedScene(1, lastStep++)]);
    return (await runNode([CLI, 'sanity'], folder)).wallMs;
  };
  const sides = await sideBySide(
    21,
    sanity,
    async () => (await runNode(['-e', '0'], folder)).wallMs,
  );
  return [{ what: 'sanity on a tiny scene, against node -e 0', ...sides, unit: 'ms', atMost: 8 }];
};
