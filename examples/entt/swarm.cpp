// Drones on springs around a hive, with a few sparks for decoration.
// It draws once a step, or twice with --half-rate. --sparks-when-drawn plants a fault that only half rate shows.
#include <entt/entity/registry.hpp>
#include <algorithm>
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

  // One tick of the clock that sparks live by. A spark is never hashed. But when it goes, the pool
  // fills its place with its last drone, so its lifetime decides the order of the rest.
  void tick_sparks() {
    spark_ticks++;
    if (spark_ticks == 10) passing_spark = add_spark();
    if (spark_ticks == 50) registry.destroy(passing_spark);
  }

  entt::entity add_spark() {
    const entt::entity spark = registry.create();
    registry.emplace<Transform>(spark, Transform{0, 1, 0, 0, 0, 0, 1});
    registry.emplace<Decorative>(spark);
    return spark;
  }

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
  uint64_t spark_ticks = 0;
  entt::entity passing_spark = entt::null;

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
  const auto has = [&](std::string_view flag) { return std::find(argv + 1, argv + argc, flag) != argv + argc; };
  const int frames_per_step = has("--half-rate") ? 2 : 1;
  const bool are_sparks_drawn = has("--sparks-when-drawn");
  samesim_scene scene;
  samesim_start(&scene);
  Swarm swarm(scene.seed);
  for (uint64_t step = 0; step <= scene.last_step; step++) {
    if (step > 0) {
      swarm.advance(step);
      if (!are_sparks_drawn) swarm.tick_sparks();
      // The render clock. Nothing on it may create or destroy an entity, not even a decorative one.
      for (int frame = 0; frame < frames_per_step; frame++) {
        if (are_sparks_drawn) swarm.tick_sparks();
      }
    }
    swarm.report(&scene);
    samesim_end_step(&scene, step);
  }
  return 0;
}
