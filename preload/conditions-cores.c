/* Another number of cores, which is the setting. */
#define NAME "cores"
#include "conditions.h"
#include <sched.h>
#include <sys/sysinfo.h>

static int count_cores(const char *name) {
  const uint64_t call = count_call();
  trace_call(call, name, "%lld", *settings[0], *settings[1]);
  return *setting_of(call) > 0 ? *setting_of(call) : 1;
}

static int fill_set(const char *name, size_t size, cpu_set_t *set) {
  CPU_ZERO_S(size, set);
  for (int core = count_cores(name); core-- > 0;) CPU_SET_S(core, size, set);
  return 0;
}

long sysconf(int name) {
  return name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF ? count_cores("sysconf()") : NEXT(sysconf)(name);
}

/* std::thread::hardware_concurrency() asks this. */
int get_nprocs(void) { return count_cores("get_nprocs()"); }
int get_nprocs_conf(void) { return count_cores("get_nprocs_conf()"); }
int sched_getaffinity(pid_t process, size_t size, cpu_set_t *set) { return fill_set("sched_getaffinity()", size, set); }
int pthread_getaffinity_np(pthread_t thread, size_t size, cpu_set_t *set) { return fill_set("pthread_getaffinity_np()", size, set); }

/* A program may bind a thread to one of the cores that are not there. */
int sched_setaffinity(pid_t process, size_t size, const cpu_set_t *set) { return 0; }
int pthread_setaffinity_np(pthread_t thread, size_t size, const cpu_set_t *set) { return 0; }
int pthread_attr_setaffinity_np(pthread_attr_t *attributes, size_t size, const cpu_set_t *set) { return 0; }

/* Rust's available_parallelism() gives no more than the quota of the container, if it finds one. */
REPLACE_OPEN(open64, !strcmp(path, "/proc/self/cgroup"), (errno = ENOENT, -1))

/* One core is real, so that threads take turns as they would there. */
static int takes_effect(void) {
  if (*settings[0] != 1 || *settings[1] != 1) return 1;
  unsigned core = 0;
  cpu_set_t set;
  syscall(SYS_getcpu, &core, NULL, NULL);
  CPU_ZERO(&set);
  CPU_SET(core, &set);
  return syscall(SYS_sched_setaffinity, 0, sizeof set, &set) == 0;
}

/* It indexes tables that have a place for each core. */
int sched_getcpu(void) {
  read_settings();
  return *settings[1] > 1 ? NEXT(sched_getcpu)() % *settings[1] : 0;
}
