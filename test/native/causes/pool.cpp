#include <condition_variable>
#include <mutex>
#include <thread>
#include <unistd.h>
#include "planted.h"

constexpr int WORKERS = 6;
static auto &mutex = *new std::mutex;
static auto &changed = *new std::condition_variable;
static uint64_t round_asked;
static int results[WORKERS], finished;

static void work(int worker) {
  for (uint64_t round = 1;; round++) {
    std::unique_lock<std::mutex> lock(mutex);
    changed.wait(lock, [&] { return round_asked >= round; });
    lock.unlock();
    // Work whose length no pin reaches.
    for (volatile int left = (getpid() * 7919u + round) * (worker + 3) * 2654435761u % 300000; left > 0;) left = left - 1;
    lock.lock();
#ifdef REPAIRED
    results[worker] = worker;
#else
    results[finished] = worker;
#endif
    finished++;
    changed.notify_all();
  }
}

static float advance(uint64_t step) {
  for (int worker = 0; step == 0 && worker < WORKERS; worker++) std::thread(work, worker).detach(); /* the fault */
  if (step < 5) return 0;
  std::unique_lock<std::mutex> lock(mutex);
  finished = 0;
  round_asked++;
  changed.notify_all();
  changed.wait(lock, [] { return finished == WORKERS; });
  float digits = 0;
  for (int result : results) digits = digits * 10 + result;
  return digits;
}
