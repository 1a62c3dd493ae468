#define _GNU_SOURCE
#include "CNavvizHeap.h"

#include <stdlib.h>

#if __APPLE__
#include <mach/mach.h>

bool navviz_read_regions(const struct iovec *regions, size_t count, char *buffer, size_t total) {
  (void)total;
  for (size_t i = 0; i < count; buffer += regions[i++].iov_len) {
    vm_size_t copied = 0;
    if (vm_read_overwrite(mach_task_self(), (vm_address_t)regions[i].iov_base, regions[i].iov_len,
                          (vm_address_t)buffer, &copied) != KERN_SUCCESS) {
      return false;
    }
  }
  return true;
}
#else
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

// Each way calls the kernel directly, since a sanitizer's wrapper stops the process at memory that is not in use.
typedef bool Way(const struct iovec *regions, size_t count, char *buffer, size_t total);

// Asking for it at each copy would be a second call to the kernel.
static pid_t process;
static void remember_process(void) { process = getpid(); }

__attribute__((constructor)) static void remember_process_across_forks(void) {
  remember_process();
  pthread_atfork(NULL, NULL, remember_process);
}

static bool read_as_process(const struct iovec *regions, size_t count, char *buffer, size_t total) {
  // The kernel checks both sides, but pins the pages of the remote one. So the one buffer plays that part.
  struct iovec remote = {buffer, total};
  return syscall(SYS_process_vm_writev, (long)(process ? process : getpid()), regions, count, &remote, 1L, 0L) == (long)total;
}

static bool read_through_pipe(const struct iovec *regions, size_t count, char *buffer, size_t total) {
  (void)total;
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static int ends[2] = {-1, -1};
  pthread_mutex_lock(&lock);
  bool ok = ends[0] >= 0 || pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0;
  for (size_t i = 0; ok && i < count; buffer += regions[i++].iov_len) {
    for (size_t done = 0; ok && done < regions[i].iov_len;) {
      size_t rest = regions[i].iov_len - done;
      long length = syscall(SYS_write, (long)ends[1], (uintptr_t)regions[i].iov_base + done,
                            rest < PIPE_BUF ? rest : PIPE_BUF);
      ok = length > 0 && read(ends[0], buffer + done, (size_t)length) == length;
      done += (size_t)length;
    }
  }
  pthread_mutex_unlock(&lock);
  return ok;
}

// From the fastest to the one that a sandbox is least likely to forbid.
static Way *const ways[] = {read_as_process, read_through_pipe};

// No errno tells a refusal from a bad address for sure, but a read of memory that is known to be there does.
static bool works(Way *way) {
  char source = 1, copy = 0;
  struct iovec region = {&source, 1};
  return way(&region, 1, &copy, 1) && copy == source;
}

bool navviz_read_regions(const struct iovec *regions, size_t count, char *buffer, size_t total) {
  static atomic_size_t first_working;
  for (size_t i = first_working; i < sizeof ways / sizeof *ways; i++) {
    if (ways[i](regions, count, buffer, total)) {
      if (i != first_working) first_working = i;
      return true;
    }
    if (works(ways[i])) return false;
  }
  return false;
}
#endif

bool navviz_read(uintptr_t address, void *buffer, size_t length) {
  struct iovec region = {(void *)address, length};
  return navviz_read_regions(&region, 1, buffer, length);
}

bool navviz_can_read(void) {
  char source = 1, copy = 0;
  return navviz_read((uintptr_t)&source, &copy, 1) && copy == source;
}

static int compare_words(const void *left, const void *right) {
  uintptr_t first = *(const uintptr_t *)left, second = *(const uintptr_t *)right;
  return (first > second) - (first < second);
}

NavvizRun navviz_leading_run(const void *elements, size_t stride, size_t count, const uintptr_t *sorted,
                             size_t sortedCount) {
  NavvizRun run = {0, 0};
  const char *element = elements;
  for (; run.count < count && bsearch(element, sorted, sortedCount, sizeof *sorted, compare_words); element += stride) {
    run.count++;
    run.sum += *(const uintptr_t *)element;
  }
  return run;
}
