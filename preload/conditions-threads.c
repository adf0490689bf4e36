/*
 * Lets one thread run at a time. Wherever a thread starts or wakes another, or is woken, it waits
 * until no other is running and none of a higher rank is waiting. The kernel says which are running,
 * so the order does not depend on the machine's load. The setting chooses the ranks.
 */
#define NAME "threads"
#include "conditions.h"
#include <poll.h>
#include <semaphore.h>
#include <stdatomic.h>

enum { OLDEST_FIRST, NEWEST_FIRST, MAIN_THEN_NEWEST };
enum { GONE, STARTING, WAITING, RELEASED };

#define MOST_THREADS 256
#define PAUSE_NS 50000
/* A thread that spins never lets go. After this many waits of so many pauses, all threads run freely. */
#define MOST_PAUSES 5000
#define MOST_TIMEOUTS 4

typedef struct {
  _Atomic int state, id;
  uint64_t age;
  void *(*start)(void *);
  void *argument;
} Thread;

static Thread threads[MOST_THREADS];
static _Atomic int slots_used = 1, changes, timeouts;
static LOCAL Thread *self;

static int64_t rank_of(const Thread *thread) {
  if (thread->age == 0) return *settings[1] == MAIN_THEN_NEWEST ? INT64_MAX : 0;
  return *setting_of(thread->age) == OLDEST_FIRST ? -(int64_t)thread->age : (int64_t)thread->age;
}

/* Gives the kernel's letter for it, or 0 if it has ended. */
static char status_of(const Thread *thread) {
  char text[128];
  snprintf(text, sizeof text, "/proc/self/task/%d/stat", thread->id);
  const int file = openat(AT_FDCWD, text, O_RDONLY);
  const ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  const char *name_end = length > 0 ? memrchr(text, ')', length) : NULL;
  return name_end ? name_end[2] : 0;
}

static int is_my_turn(void) {
  for (Thread *other = threads; other < threads + slots_used; other++) {
    const int state = other->state;
    if (other == self || state == GONE) continue;
    if (state == STARTING || (state == WAITING && rank_of(other) > rank_of(self))) return 0;
    if (state == WAITING) continue;
    const char status = status_of(other);
    if (status == 'R' || status == 'D') return 0;
    if (status == 0) other->state = GONE;
  }
  return 1;
}

static void take_turn(void) {
  if (!self || slots_used == 1 || timeouts >= MOST_TIMEOUTS) return;
  const int error = errno;
  self->state = WAITING;
  changes++;
  for (int pauses = 0;; pauses++) {
    /* It looks twice, since a thread may wake another that was already looked at. */
    int seen = changes;
    if (is_my_turn() && is_my_turn() && atomic_compare_exchange_strong(&changes, &seen, seen + 1)) break;
    if (pauses == MOST_PAUSES) timeouts++;
    if (pauses == MOST_PAUSES || timeouts >= MOST_TIMEOUTS) break;
    ppoll(NULL, 0, &(struct timespec){ 0, PAUSE_NS }, NULL);
  }
  self->state = RELEASED;
  changes++;
  errno = error;
}

static void *run_thread(void *thread) {
  self = thread;
  self->id = gettid();
  self->state = RELEASED;
  take_turn();
  return self->start(self->argument);
}

static Thread *claim_slot(void) {
  for (int slot = 1; slot < MOST_THREADS; slot++) {
    int gone = GONE;
    if (!atomic_compare_exchange_strong(&threads[slot].state, &gone, STARTING)) continue;
    if (slot >= slots_used) slots_used = slot + 1;
    return &threads[slot];
  }
  return NULL;
}

int pthread_create(pthread_t *handle, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
  const uint64_t call = count_call();
  trace_call(call, "the start of a thread", "", 0, 0);
  Thread *thread = claim_slot();
  if (!thread) return NEXT(pthread_create)(handle, attributes, start, argument);
  thread->age = call;
  thread->start = start;
  thread->argument = argument;
  const int error = NEXT(pthread_create)(handle, attributes, run_thread, thread);
  if (error) thread->state = GONE;
  take_turn();
  return error;
}

#define THEN_TAKE_TURN(call) ({ const long result = call; take_turn(); result; })

int pthread_mutex_unlock(pthread_mutex_t *mutex) { return THEN_TAKE_TURN(NEXT(pthread_mutex_unlock)(mutex)); }
int pthread_cond_signal(pthread_cond_t *condition) { return THEN_TAKE_TURN(NEXT(pthread_cond_signal)(condition)); }
int pthread_cond_broadcast(pthread_cond_t *condition) { return THEN_TAKE_TURN(NEXT(pthread_cond_broadcast)(condition)); }
int pthread_barrier_wait(pthread_barrier_t *barrier) { return THEN_TAKE_TURN(NEXT(pthread_barrier_wait)(barrier)); }
int pthread_join(pthread_t thread, void **value) { return THEN_TAKE_TURN(NEXT(pthread_join)(thread, value)); }
int sem_post(sem_t *semaphore) { return THEN_TAKE_TURN(NEXT(sem_post)(semaphore)); }
int sem_wait(sem_t *semaphore) { return THEN_TAKE_TURN(NEXT(sem_wait)(semaphore)); }

/* Of several that wake, any may get the mutex first. So each gives it back, and takes it in its turn. */
int pthread_cond_wait(pthread_cond_t *condition, pthread_mutex_t *mutex) {
  const int error = NEXT(pthread_cond_wait)(condition, mutex);
  if (error) return error;
  pthread_mutex_unlock(mutex);
  return pthread_mutex_lock(mutex);
}

long syscall(long number, ...) {
  READ_SYSCALL_ARGS(number);
  return number == SYS_futex ? THEN_TAKE_TURN(PASS_SYSCALL_ON(number)) : PASS_SYSCALL_ON(number);
}

static int takes_effect(void) {
  self = threads;
  self->id = gettid();
  self->state = RELEASED;
  return status_of(self) == 'R';
}
