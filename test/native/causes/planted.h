/* A scene with one entity, whose y is what advance() returns. Each program here has a fault, which -DREPAIRED takes out. */
#include "samesim.h"

static float advance(uint64_t step);

int main(void) {
  samesim_scene scene;
  samesim_transform transform = { 0, 0, 0, 0, 0, 0, 1 };
  samesim_start(&scene);
  for (uint64_t step = 0; step <= scene.last_step; step++) {
    transform.x = (float)step;
    transform.y = advance(step);
    samesim_add(&scene, 7, &transform);
    samesim_end_step(&scene, step);
  }
  return 0;
}
