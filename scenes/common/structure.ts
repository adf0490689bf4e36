// A member is anchored while the columns under it stand, so only the part of a building that falls costs the solver anything.
import {
  ageParticles,
  behaviour,
  drawParticles,
  Fixed,
  fx,
  Particle,
  Read,
  Rng,
  stage,
  thing,
  v3,
  Vec3,
  type Game,
  type Id,
  type Result,
  type SignalType,
  type Stage,
} from '../../engine/index.ts';
import {
  Debris,
  fracture,
  Impact,
  physics,
  Push,
  Release,
  Shatter,
} from '../../engine/physics/index.ts';
import { blastWave, Scorched } from './blast.ts';
import { drawMaterial, Ground } from './props.ts';

type MemberState = {
  material: string;
  restsOn: readonly Id[];
  builtAt: Fixed;
  strain: bigint;
  status: 'standing' | 'loose' | 'fallen';
};

export const Member = thing<MemberState>('member');

const STEPS_TO_GIVE_WAY = 3n;
const BUCKLE = v3(0.9, 0, 0.7);
/** Buildings slump toward the street, and more so higher up. */
const LEAN_PER_METRE = v3(0, 0, 0.1);
const BURST = fx(3);

const giveWay = behaviour('give-way', {
  on: Member,
  reads: {
    members: Read.view(Member),
    scorched: Read.inbox(Scorched),
    rng: Read.rng,
    space: Read.space,
  },
  writes: ['self', 'rng'],
  emits: [Release, Push, Shatter],
  run: ({ id, self, members, scorched, rng, space }): Result<MemberState> => {
    if (scorched.length > 0)
      return { signals: [Shatter.to(id, { material: self.material, burst: fx(7) })] };
    const hasDropped =
      self.status === 'loose' && space.pose(id).position.y < Fixed.sub(self.builtAt, Fixed.ONE);
    if (hasDropped) return { self: { ...self, status: 'fallen' } };
    if (
      self.status !== 'standing' ||
      self.restsOn.every((column) => members.get(column)?.status === 'standing')
    )
      return {};
    if (self.strain < STEPS_TO_GIVE_WAY) return { self: { ...self, strain: self.strain + 1n } };
    const [buckle, next] = Rng.inBox(rng, BUCKLE);
    const velocity = Vec3.add(buckle, Vec3.scale(LEAN_PER_METRE, self.builtAt));
    return {
      self: { ...self, status: 'loose' },
      rng: next,
      signals: [Release.to(id, null), Push.to(id, { velocity })],
    };
  },
});

const breakSlabs = behaviour('break-slabs', {
  reads: { impacts: Read.overheard(Impact), members: Read.view(Member) },
  emits: [Shatter],
  run: ({ impacts, members }) => ({
    signals: impacts
      .filter(({ other }) => members.get(other)?.material === 'slab')
      .map(({ other }) => Shatter.to(other, { material: 'slab', burst: BURST })),
  }),
});

export const STRUCTURE_THINGS = [Ground, Member, Debris, Particle];

/** A sub-pipeline. `alsoEmits` is what else the scene wants from the solver. */
export function demolition(alsoEmits: readonly SignalType[] = []): Stage {
  return stage('demolition', [
    stage('loads', [blastWave, giveWay]),
    physics({ emits: [Impact, ...alsoEmits], iterations: 2 }),
    stage('damage', [breakSlabs, ageParticles]),
    fracture(),
  ]);
}

export const drawStructure = stage('structure', [
  drawMaterial(Member),
  drawMaterial(Debris),
  drawParticles,
]);

/** `fallen` counts the members that have dropped a metre or been broken. */
export function structureReadings(members: number): Game['readings'] {
  return (read) => ({
    members,
    fallen:
      members -
      read(Read.view(Member))
        .all()
        .filter(({ state }) => state.status !== 'fallen').length,
    debris: read(Read.view(Debris)).count(),
  });
}
