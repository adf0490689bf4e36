#include <thread>
#include <vector>
#include "planted.h"

static float advance(uint64_t step) {
  if (step != 5) return 0;
#ifdef REPAIRED
  const unsigned parts = 4;
#else
  const unsigned parts = std::thread::hardware_concurrency(); /* the fault */
#endif
  std::vector<float> sums(parts);
  std::vector<std::thread> threads;
  for (unsigned part = 0; part < parts; part++)
    threads.emplace_back([&, part] { for (unsigned at = part; at < 100000; at += parts) sums[part] += 1.0f / (at + 1); });
  for (auto &thread : threads) thread.join();
  float total = 0;
  for (float sum : sums) total += sum;
  return total;
}
