// Drones on springs around a hive, with a few sparks for decoration. Run it with --stray-spark to see a fault.
#include <entt/entity/registry.hpp>
#include <string_view>

#include "samesim.h"

namespace {

// The pool of these is what is hashed, in the pool's own order.
using Transform = samesim_transform;
struct Velocity { float x, y, z; };
// Names a drone in reports. EnTT's own ids would do so less well, since every spark shifts the later ones.
struct Serial { uint64_t number; };

// Opting out: a forgotten tag gives a loud mismatch, where a forgotten opt-in would shrink the check in silence.
struct Decorative {};

constexpr float STEP_SECONDS = 1.0f / 60;
constexpr float STIFFNESS = 3.7f;

class Swarm {
public:
  explicit Swarm(uint64_t seed) : rng(seed) {
    for (int count = 0; count < 24; count++) add_drone();
    for (int count = 0; count < 3; count++) add_spark();
  }

  void advance(uint64_t step) {
    if (step % 20 == 0) add_drone();
    for (auto [entity, velocity] : registry.storage<Velocity>().each()) {
      Transform &transform = registry.get<Transform>(entity);
      spring(transform.x, velocity.x);
      spring(transform.y, velocity.y);
      spring(transform.z, velocity.z);
    }
  }

  entt::entity add_spark() {
    const entt::entity spark = registry.create();
    registry.emplace<Transform>(spark, Transform{0, 1, 0, 0, 0, 0, 1});
    registry.emplace<Decorative>(spark);
    return spark;
  }

  void remove(entt::entity entity) { registry.destroy(entity); }

  void report(samesim_scene *scene) {
    for (auto [entity, transform] : registry.storage<Transform>().each()) {
      if (registry.all_of<Decorative>(entity)) samesim_skip(scene, entt::to_integral(entity));
      else samesim_add(scene, registry.get<Serial>(entity).number, &transform);
    }
    samesim_reading_u64(scene, "rng", rng);
  }

private:
  entt::registry registry;
  uint64_t rng;
  uint64_t drone_count = 0;

  // Each line is a multiply and an add, which a compiler may fuse and so round once in place of twice.
  static void spring(float &position, float &speed) {
    speed -= position * (STIFFNESS * STEP_SECONDS);
    position += speed * STEP_SECONDS;
  }

  // From -8 up to 8, with no rounding.
  float draw() {
    rng = rng * 6364136223846793005u + 1442695040888963407u;
    return static_cast<float>(static_cast<int32_t>(rng >> 40) - (1 << 23)) / (1 << 20);
  }

  // Braces run the draws from left to right. As a function's arguments, each compiler could choose the order.
  void add_drone() {
    const entt::entity drone = registry.create();
    registry.emplace<Serial>(drone, Serial{drone_count++});
    registry.emplace<Transform>(drone, Transform{draw(), draw(), draw(), 0, 0, 0, 1});
    registry.emplace<Velocity>(drone, Velocity{draw(), draw(), draw()});
  }
};

}  // namespace

int main(int argc, char **argv) {
  const bool has_stray_spark = argc > 1 && std::string_view(argv[1]) == "--stray-spark";
  samesim_scene scene;
  samesim_start(&scene);
  Swarm swarm(scene.seed);
  entt::entity stray = entt::null;
  for (uint64_t step = 0; step <= scene.last_step; step++) {
    if (step > 0) swarm.advance(step);
    // The spark is never hashed. But the pool fills its place with its last drone, which changes the order of the rest.
    if (has_stray_spark && step == 10) stray = swarm.add_spark();
    if (has_stray_spark && step == 50) swarm.remove(stray);
    swarm.report(&scene);
    samesim_end_step(&scene, step);
  }
  return 0;
}
