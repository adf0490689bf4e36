import { withoutLabel } from '../contract/platform.ts';
import type { PreparedScene } from './prepare.ts';
import type { Session } from './session.ts';

/** Gives the function that opens a platform. One that packs artifacts waits for those of every scene, so that it makes one app. */
export function createConnector(
  session: Session,
  asked: readonly string[],
  allPrepared: Promise<PreparedScene[]> | undefined,
): (name: string) => Promise<unknown> {
  const connect = async (name: string): Promise<unknown> => {
    const scenes = (await session.platform(name)).packsArtifacts ? ((await allPrepared) ?? []) : [];
    const artifacts = scenes.flatMap(({ definition, build, targets }) =>
      [...targets]
        .filter(([other]) => definition && withoutLabel(other) === withoutLabel(name))
        .flatMap(([, target]) => build.artifacts.get(target) ?? []),
    );
    return scenes.length > 0 && artifacts.length === 0
      ? undefined
      : session.connect(name, artifacts);
  };
  // Browsers and devices get ready while the desktop runs. A failure is met again by each scene.
  for (const name of allPrepared ? asked : []) connect(name).catch(() => undefined);
  return connect;
}
