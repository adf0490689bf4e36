/*
 * Other clocks. The setting is the date at the start, the rate in millionths, and how far each
 * reading moves the clock. At rate 0, every run reads the same times.
 *
 * Sleeps and timeouts last as long as the program meant them to, in real time.
 */
#define NAME "clock"
#include "conditions.h"
#include <linux/futex.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/time.h>
#include <threads.h>
#include <time.h>

enum { START_MS, RATE, TICK_NS };

#define SECOND INT64_C(1000000000)
#define YEAR (365 * 86400 * SECOND)
/* Nanoseconds overflow in 2262. */
#define LATEST (150 * YEAR)
#define DOUBTFUL_WAIT SECOND

/* Times are nanoseconds since the start, unless they are called real. */
static int64_t real_start, slept, readings;
static LOCAL int64_t own_readings, last_reading, next_reading, last_deadline;
static LOCAL const int64_t *last_setting;

static int64_t from_timespec(const struct timespec *time) {
  return time->tv_sec > 280 * (YEAR / SECOND) ? 280 * YEAR : time->tv_sec * SECOND + time->tv_nsec;
}

static struct timespec to_timespec(int64_t time) { return (struct timespec){ time / SECOND, time % SECOND }; }

static int64_t real_now(clockid_t clock) {
  struct timespec time;
  NEXT(clock_gettime)(clock, &time);
  return from_timespec(&time);
}

static int64_t elapsed(const int64_t *setting) {
  if (!real_start) real_start = real_now(CLOCK_MONOTONIC);
  /* A pinned clock counts by thread, so that one that only profiles does not change what another reads. */
  const double ticks = setting[RATE] ? __atomic_load_n(&readings, __ATOMIC_RELAXED) : own_readings;
  const double time = (real_now(CLOCK_MONOTONIC) - real_start) * (setting[RATE] / 1e6) + ticks * setting[TICK_NS];
  return (time < LATEST ? (int64_t)time : LATEST) + __atomic_load_n(&slept, __ATOMIC_RELAXED);
}

/* The other clocks start at as many seconds as the date has days, so a later date is later on them too. */
static int64_t origin_of(const int64_t *setting, int is_date) {
  return is_date ? setting[START_MS] * 1000000 : setting[START_MS] * 1000000 / 86400;
}

static int64_t read_clock(const char *name, int is_date) {
  const uint64_t call = count_call();
  own_readings++;
  __atomic_add_fetch(&readings, 1, __ATOMIC_RELAXED);
  if (call == split_call)
    trace_call(call, name, "%lld ms", (origin_of(settings[0], is_date) + elapsed(settings[0])) / 1000000,
               (origin_of(settings[1], is_date) + elapsed(settings[1])) / 1000000);
  last_setting = setting_of(call);
  last_reading = next_reading ? next_reading : elapsed(last_setting);
  next_reading = 0;
  return origin_of(last_setting, is_date) + last_reading;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  *time = to_timespec(read_clock("clock_gettime()", clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI));
  return 0;
}

int gettimeofday(struct timeval *time, void *zone) {
  const int64_t now = read_clock("gettimeofday()", 1);
  if (zone) memset(zone, 0, sizeof(struct timezone));
  *time = (struct timeval){ now / SECOND, now % SECOND / 1000 };
  return 0;
}

time_t time(time_t *copy) {
  const time_t now = read_clock("time()", 1) / SECOND;
  if (copy) *copy = now;
  return now;
}

int timespec_get(struct timespec *time, int base) {
  *time = to_timespec(read_clock("timespec_get()", 1));
  return base;
}

clock_t clock(void) { return read_clock("clock()", 0) / (SECOND / CLOCKS_PER_SEC); }

/* ---- Waits ---- */

typedef struct {
  int64_t from, length, real_from;
  struct timespec real_deadline;
} Wait;

static const int64_t *current_setting(void) {
  read_settings();
  return last_setting ? last_setting : setting_of(tally->calls);
}

/* A slow clock catches up, or a loop that sleeps until its next frame would sleep ever longer. */
static void catch_up(int64_t time) {
  const int64_t behind = time - elapsed(current_setting());
  if (behind > 0) __atomic_add_fetch(&slept, behind, __ATOMIC_RELAXED);
}

/*
 * A deadline's size tells which clock it is on. Mostly the thread worked it out from its own last
 * reading. But a new one may be from another thread's, so what the clock has gained since then is
 * waited for only briefly.
 */
static Wait begin_wait(const struct timespec *deadline) {
  const int64_t *setting = current_setting(), due = from_timespec(deadline);
  const int is_date = due > origin_of(setting, 1) / 2;
  Wait wait = { .from = last_setting ? last_reading : elapsed(setting), .real_from = real_now(CLOCK_MONOTONIC) };
  wait.length = due - origin_of(setting, is_date) - wait.from;
  if (due != last_deadline && wait.length > DOUBTFUL_WAIT) {
    const int64_t left = due - origin_of(setting, is_date) - elapsed(setting);
    wait.length = left > DOUBTFUL_WAIT ? left : DOUBTFUL_WAIT;
  }
  last_deadline = due;
  wait.length = wait.length < 0 ? 0 : wait.length > YEAR ? YEAR : wait.length;
  wait.real_deadline = to_timespec(real_now(is_date ? CLOCK_REALTIME : CLOCK_MONOTONIC) + wait.length);
  return wait;
}

/* A thread that is woken in time reads the clock to learn that it was, so a fast clock holds back once. */
static void end_wait(const Wait *wait) {
  const int64_t waited = real_now(CLOCK_MONOTONIC) - wait->real_from;
  last_reading = wait->from + (waited < wait->length ? waited : wait->length);
  next_reading = waited < wait->length ? last_reading : 0;
  catch_up(last_reading);
}

#define WAIT(until, call) ({ \
  const Wait wait = begin_wait(until); \
  const struct timespec *deadline = &wait.real_deadline; \
  const long result = call; \
  end_wait(&wait); \
  result; \
})

#define UNWRAP(...) __VA_ARGS__
#define REPLACE_WAIT(name, parameters, ...) \
  int name(UNWRAP parameters, const struct timespec *until) { return WAIT(until, NEXT(name)(__VA_ARGS__, deadline)); }

REPLACE_WAIT(pthread_cond_timedwait, (pthread_cond_t *condition, pthread_mutex_t *mutex), condition, mutex)
REPLACE_WAIT(pthread_cond_clockwait, (pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock), condition, mutex, clock)
REPLACE_WAIT(pthread_mutex_timedlock, (pthread_mutex_t *mutex), mutex)
REPLACE_WAIT(pthread_mutex_clocklock, (pthread_mutex_t *mutex, clockid_t clock), mutex, clock)
REPLACE_WAIT(pthread_rwlock_timedrdlock, (pthread_rwlock_t *lock), lock)
REPLACE_WAIT(pthread_rwlock_timedwrlock, (pthread_rwlock_t *lock), lock)
REPLACE_WAIT(pthread_rwlock_clockrdlock, (pthread_rwlock_t *lock, clockid_t clock), lock, clock)
REPLACE_WAIT(pthread_rwlock_clockwrlock, (pthread_rwlock_t *lock, clockid_t clock), lock, clock)
REPLACE_WAIT(sem_timedwait, (sem_t *semaphore), semaphore)
REPLACE_WAIT(sem_clockwait, (sem_t *semaphore, clockid_t clock), semaphore, clock)
REPLACE_WAIT(cnd_timedwait, (cnd_t *condition, mtx_t *mutex), condition, mutex)
REPLACE_WAIT(mtx_timedlock, (mtx_t *mutex), mutex)

int pthread_timedjoin_np(pthread_t thread, void **value, const struct timespec *until) {
  return until ? WAIT(until, NEXT(pthread_timedjoin_np)(thread, value, deadline)) : pthread_join(thread, value);
}

/* std::future and Rust wait on a futex themselves. */
long syscall(long number, ...) {
  READ_SYSCALL_ARGS(number);
  if (number == SYS_clock_gettime) return clock_gettime(args[0], (struct timespec *)args[1]);
  if (number != SYS_futex || (args[1] & FUTEX_CMD_MASK & 0xff) != FUTEX_WAIT_BITSET || !args[3]) return PASS_SYSCALL_ON(number);
  return WAIT((const struct timespec *)args[3], (args[3] = (long)deadline, PASS_SYSCALL_ON(number)));
}

/* A thread that sleeps between its readings is polling for something, so a running clock holds back for it too. */
#define SLEEP(length, call) ({ \
  const int64_t due = elapsed(current_setting()) + (length), real_from = real_now(CLOCK_MONOTONIC); \
  const int result = call; \
  const int is_held = last_setting && last_setting[RATE] && last_setting[TICK_NS]; \
  next_reading = is_held ? (next_reading ?: last_reading) + real_now(CLOCK_MONOTONIC) - real_from : 0; \
  if (result == 0) catch_up(due); \
  result; \
})

int sched_yield(void) { return SLEEP(0, NEXT(sched_yield)()); }

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left) {
  if (flags & TIMER_ABSTIME) return WAIT(time, NEXT(clock_nanosleep)(clock, flags, deadline, left));
  return SLEEP(from_timespec(time), NEXT(clock_nanosleep)(clock, flags, time, left));
}

int nanosleep(const struct timespec *length, struct timespec *left) { return SLEEP(from_timespec(length), NEXT(nanosleep)(length, left)); }
int usleep(useconds_t length) { return SLEEP(length * INT64_C(1000), NEXT(usleep)(length)); }
unsigned sleep(unsigned length) { return SLEEP(length * SECOND, NEXT(sleep)(length)); }

static int takes_effect(void) { return 1; }
