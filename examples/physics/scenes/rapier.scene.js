// Rapier's deterministic WASM build computes in float32, and needs no help to agree everywhere.
import Rapier from '@dimforge/rapier3d-deterministic-compat';

export default {
  steps: [1, 60, 240],
  layout: 'f32',
  async create() {
    await Rapier.init();
    let world = new Rapier.World({ x: 0, y: -9.81, z: 0 });
    world.createCollider(Rapier.ColliderDesc.cuboid(20, 0.5, 20).setTranslation(0, -0.5, 0));
    for (let level = 0; level < 24; level++) {
      // Each crate overhangs the one below, so the tower falls.
      const crate = world.createRigidBody(
        Rapier.RigidBodyDesc.dynamic().setTranslation(level * 0.125, 0.5 + level * 1.125, 0),
      );
      world.createCollider(Rapier.ColliderDesc.cuboid(0.5, 0.5, 0.5), crate);
    }
    return {
      step() {
        world.step();
      },
      transforms(out) {
        world.bodies.getAll().forEach((body, index) => {
          const position = body.translation();
          const rotation = body.rotation();
          out.add(
            index,
            position.x,
            position.y,
            position.z,
            rotation.x,
            rotation.y,
            rotation.z,
            rotation.w,
          );
        });
      },
      save: () => world.takeSnapshot(),
      restore(snapshot) {
        world.free();
        world = Rapier.World.restoreSnapshot(snapshot);
      },
    };
  },
};
