import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { Fixed } from '../math/fixed.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Body } from '../model/body.ts';
import type { Data, Id } from '../model/data.ts';
import type { FloatPose } from '../model/float-pose.ts';
import { STEPS_PER_SECOND } from '../model/read.ts';
import type { Signal, SignalType } from '../model/signal.ts';
import type { EngineStage } from '../model/stage.ts';
import type { Bodies, System, SystemContext } from '../model/system.ts';
import { declared } from '../world/fold.ts';
import { describeBody, describeCollider, describeJoint, tuneJoint } from './describe.ts';
import { Contact, Impact, Push, Release } from './signals.ts';

interface PhysicsOptions {
  /** Which of `Contact` and `Impact` the game consumes. */
  readonly emits?: readonly SignalType[];
  /** Rapier's solver iterations. The default is 4. */
  readonly iterations?: number;
}

interface SavedSolver {
  snapshot: Uint8Array;
  handles: [Id, RAPIER.RigidBodyHandle][];
}

export const GRAVITY = Fixed.ratio(981n, 100n);

/** Loaded once, because a second load would swap the WASM memory under a running world. */
const loaded = RAPIER.init();

/** The engine stage that steps Rapier. It takes `Release` and `Push`, and its contacts come back as signals. */
export function physics({ emits = [], iterations = 4 }: PhysicsOptions = {}): EngineStage {
  const start = async (world: SystemContext): Promise<System> => {
    await loaded;
    return (world.bodies = new Solver(world, iterations, emits));
  };
  return { type: 'engine', name: 'physics', consumes: [Release, Push], emits, start };
}

class Solver implements System, Bodies {
  private rapier = new RAPIER.World({ x: 0, y: -Fixed.toFloat(GRAVITY), z: 0 });
  private readonly events = new RAPIER.EventQueue(true);
  private readonly bodies = new Map<Id, RAPIER.RigidBody>();
  private readonly world: SystemContext;
  private readonly emits: readonly SignalType[];

  constructor(world: SystemContext, iterations: number, emits: readonly SignalType[]) {
    this.emits = emits;
    this.world = world;
    this.rapier.timestep = 1 / Number(STEPS_PER_SECOND);
    this.rapier.numSolverIterations = iterations;
  }

  run(): void {
    this.forEachAddressed(Release, (body) => body.setBodyType(RAPIER.RigidBodyType.Dynamic, true));
    this.forEachAddressed(Push, (body, { velocity }) => {
      const { x, y, z } = Vec3.toFloats(velocity);
      const before = body.linvel();
      if (body.isDynamic())
        body.setLinvel({ x: before.x + x, y: before.y + y, z: before.z + z }, true);
    });
    this.rapier.step(this.events);
    this.rapier.forEachActiveRigidBody((body) => this.world.pool.move(idOf(body), poseOf(body)));
    for (const signal of this.drainEvents())
      this.world.mail.send(declared({ name: 'physics', emits: this.emits }, signal));
  }

  add(id: Id, description: Body): FloatPose {
    const body = this.rapier.createRigidBody(describeBody(description));
    this.rapier.createCollider(describeCollider(description), body);
    this.track(id, body);
    for (const joint of description.joints ?? []) {
      const parent = this.bodyOf(joint.to);
      const data = describeJoint(joint, this.world.things.poseOf(joint.to), description);
      tuneJoint(this.rapier.createImpulseJoint(data, parent, body, true), joint);
    }
    return poseOf(body);
  }

  remove(id: Id): void {
    const body = this.bodies.get(id);
    if (body) this.rapier.removeRigidBody(body);
    this.bodies.delete(id);
  }

  motion(id: Id): { velocity: Vec3; spin: Vec3 } {
    const body = this.bodyOf(id);
    return { velocity: Vec3.fromFloats(body.linvel()), spin: Vec3.fromFloats(body.angvel()) };
  }

  active(): Id[] {
    const ids: Id[] = [];
    this.rapier.forEachActiveRigidBody((body) => ids.push(idOf(body)));
    return ids.sort((a, b) => a - b);
  }

  /** Rapier's own snapshot, because its contact caches shape the next step as much as poses do. */
  save(): SavedSolver {
    return {
      snapshot: this.rapier.takeSnapshot(),
      handles: [...this.bodies].map(([id, { handle }]) => [id, handle]),
    };
  }

  restore({ snapshot, handles }: SavedSolver): void {
    this.rapier.free();
    this.rapier = RAPIER.World.restoreSnapshot(snapshot);
    this.bodies.clear();
    for (const [id, handle] of handles) this.track(id, this.rapier.getRigidBody(handle));
  }

  free(): void {
    this.rapier.free();
    this.events.free();
  }

  private track(id: Id, body: RAPIER.RigidBody): void {
    body.userData = id;
    this.bodies.set(id, body);
  }

  private bodyOf(id: Id): RAPIER.RigidBody {
    const body = this.bodies.get(id);
    if (!body)
      throw new Error(
        `Thing ${id} has no body: it is gone, is not spawned yet, or was spawned without one.`,
      );
    return body;
  }

  private forEachAddressed<Payload extends Data>(
    type: SignalType<Payload>,
    act: (body: RAPIER.RigidBody, payload: Payload) => void,
  ): void {
    for (const { to, payload } of this.world.mail.all(type)) {
      if (to === null) this.bodies.forEach((body) => act(body, payload));
      else if (this.bodies.has(to)) act(this.bodyOf(to), payload);
    }
  }

  /** Sorted by the two ids, so that the order in which Rapier finds them never reaches the game. */
  private drainEvents(): Signal[] {
    const events: { id: Id; other: Id; force?: Fixed }[] = [];
    const tellBoth = (
      first: RAPIER.ColliderHandle,
      second: RAPIER.ColliderHandle,
      force?: Fixed,
    ): void => {
      const [id, other] = [this.ownerOf(first), this.ownerOf(second)];
      events.push({ id, other, force }, { id: other, other: id, force });
    };
    this.events.drainCollisionEvents((first, second, started) => {
      if (started) tellBoth(first, second);
    });
    this.events.drainContactForceEvents((event) => {
      tellBoth(event.collider1(), event.collider2(), Fixed.fromFloat(event.totalForceMagnitude()));
    });
    return events
      .sort((a, b) => a.id - b.id || a.other - b.other)
      .map(({ id, other, force }) =>
        force === undefined ? Contact.to(id, { other }) : Impact.to(id, { other, force }),
      );
  }

  private ownerOf(collider: RAPIER.ColliderHandle): Id {
    const body = this.rapier.getCollider(collider).parent();
    if (!body) throw new Error(`The solver's collider ${collider} belongs to no body.`);
    return idOf(body);
  }
}

function idOf(body: RAPIER.RigidBody): Id {
  return body.userData as Id;
}

function poseOf(body: RAPIER.RigidBody): FloatPose {
  return { position: body.translation(), rotation: body.rotation() };
}
