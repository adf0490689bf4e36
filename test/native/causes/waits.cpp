// It has no fault: it paces itself, and waits with timeouts that must last as long as it meant.
#include <condition_variable>
#include <future>
#include <thread>
#include <semaphore.h>
#include "planted.h"

using namespace std::chrono;

static float advance(uint64_t step) {
  static auto next_frame = steady_clock::now();
  std::this_thread::sleep_until(next_frame += 16ms);

  auto job = std::async(std::launch::async, [] { std::this_thread::sleep_for(20ms); });
  int late = job.wait_for(20s) != std::future_status::ready;

  std::mutex mutex;
  std::condition_variable changed;
  std::unique_lock<std::mutex> lock(mutex);
  int wakings = 0;
  std::thread waker([&] {
    for (int left = 2; left > 0; left--) {
      std::this_thread::sleep_for(25ms);
      const std::lock_guard<std::mutex> guard(mutex);
      wakings++;
      changed.notify_all();
    }
  });
  late += !changed.wait_for(lock, 20s, [&] { return wakings == 2; });
  changed.wait_until(lock, system_clock::now() + 5ms, [] { return false; });
  lock.unlock();
  waker.join();

  // A deadline from a thread that has read the clock often, as a profiler does.
  steady_clock::time_point due;
  std::thread([&] { for (int left = 5000; left > 0; left--) due = steady_clock::now() + 1ms; }).join();
  if (step == 1) {
    lock.lock();
    changed.wait_until(lock, due, [] { return false; });
    lock.unlock();
  }

  const auto limit = steady_clock::now() + 5s;
  for (int polls = 0; polls < 100; polls++) {
    late += steady_clock::now() > limit;
    std::this_thread::sleep_for(50us);
  }

  sem_t never;
  timespec deadline;
  sem_init(&never, 0, 0);
  clock_gettime(CLOCK_REALTIME, &deadline);
  sem_timedwait(&never, &deadline);
  return late;
}
