/* It includes the release's own header, which lies beside it. */
#include "samesim.h"

int main(void) {
  samesim_scene scene;
  samesim_transform ball = { 0, 100, 0, 0, 0, 0, 1 };
  float speed = 0;
  char input[64] = "";
  samesim_start(&scene);
  for (uint64_t step = 0; step <= scene.last_step; step++) {
    if (step > 0) {
      samesim_input(input, sizeof input);
      speed -= input[0] == 'n' ? 0.125f : 0.3f;
      ball.y += speed;
    }
    samesim_add(&scene, 1, &ball);
    samesim_add2d(&scene, 2, speed, 1, 0);
    samesim_skip(&scene, 3);
    samesim_reading(&scene, "speed", speed);
    samesim_reading_i64(&scene, "debt", -(int64_t)step);
    samesim_reading_u64(&scene, "seed", scene.seed);
    samesim_end_step(&scene, step);
  }
  return 0;
}
