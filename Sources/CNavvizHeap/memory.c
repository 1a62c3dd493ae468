#define _GNU_SOURCE
#include "CNavvizHeap.h"

#include <dlfcn.h>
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
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <unistd.h>

// Some sandboxes forbid process_vm_writev. A write to a pipe checks the address just as well.
static bool read_through_pipe(const char *source, char *buffer, size_t length) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static int ends[2] = {-1, -1};
  pthread_mutex_lock(&lock);
  bool ok = ends[0] >= 0 || pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0;
  for (size_t done = 0; ok && done < length;) {
    ssize_t count = write(ends[1], source + done, length - done < PIPE_BUF ? length - done : PIPE_BUF);
    ok = count > 0 && read(ends[0], buffer + done, (size_t)count) == count;
    done += (size_t)count;
  }
  pthread_mutex_unlock(&lock);
  return ok;
}

bool navviz_read_regions(const struct iovec *regions, size_t count, char *buffer, size_t total) {
  // The kernel checks both sides, but pins the pages of the remote one. So the one buffer plays that part.
  struct iovec remote = {buffer, total};
  ssize_t copied = process_vm_writev(getpid(), regions, count, &remote, 1, 0);
  if (copied >= 0 || (errno != EPERM && errno != ENOSYS)) return copied == (ssize_t)total;
  for (size_t i = 0; i < count; buffer += regions[i++].iov_len) {
    if (!read_through_pipe(regions[i].iov_base, buffer, regions[i].iov_len)) return false;
  }
  return true;
}
#endif

bool navviz_read(uintptr_t address, void *buffer, size_t length) {
  struct iovec region = {(void *)address, length};
  return navviz_read_regions(&region, 1, buffer, length);
}

bool navviz_is_in_image(uintptr_t address) {
  Dl_info info;
  return dladdr((const void *)address, &info) != 0;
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
