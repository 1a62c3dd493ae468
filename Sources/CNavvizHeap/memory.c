#define _GNU_SOURCE
#include "CNavvizHeap.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>

enum { BATCH = 256, PEEK_SIZE = 384, SMALLEST_PAGE = 4096, REFERENCE_COUNT_START = 8, HEADER_SIZE = 16 };

#if __APPLE__
#include <mach/mach.h>

static bool read_regions(const struct iovec *regions, size_t count, char *buffer, size_t total) {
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

static bool read_regions(const struct iovec *regions, size_t count, char *buffer, size_t total) {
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
  return read_regions(&region, 1, buffer, length);
}

bool navviz_is_in_image(uintptr_t address) {
  Dl_info info;
  return dladdr((const void *)address, &info) != 0;
}

static int compare_words(const void *left, const void *right) {
  uintptr_t first = *(const uintptr_t *)left, second = *(const uintptr_t *)right;
  return (first > second) - (first < second);
}

size_t navviz_count_leading(const void *elements, size_t stride, size_t count, const uintptr_t *sorted,
                            size_t sortedCount) {
  const char *element = elements;
  size_t leading = 0;
  for (; leading < count && bsearch(element, sorted, sortedCount, sizeof *sorted, compare_words); element += stride) {
    leading++;
  }
  return leading;
}

struct NavvizSnapshot {
  struct iovec *regions;
  char **copies;
  size_t count, capacity;
  uintptr_t peeked_address, peeked[PEEK_SIZE / sizeof(uintptr_t)];
  size_t peeked_length;
};

NavvizSnapshot *navviz_snapshot_create(void) { return calloc(1, sizeof(NavvizSnapshot)); }

void navviz_snapshot_destroy(NavvizSnapshot *snapshot) {
  if (!snapshot) return;
  for (size_t i = 0; i < snapshot->count; i++) free(snapshot->copies[i]);
  free(snapshot->regions);
  free(snapshot->copies);
  free(snapshot);
}

static bool grow(NavvizSnapshot *snapshot) {
  size_t capacity = snapshot->capacity * 2 + 16;
  struct iovec *regions = realloc(snapshot->regions, capacity * sizeof *regions);
  if (regions) snapshot->regions = regions;
  char **copies = realloc(snapshot->copies, capacity * sizeof *copies);
  if (copies) snapshot->copies = copies;
  if (regions && copies) snapshot->capacity = capacity;
  return regions && copies;
}

uintptr_t navviz_snapshot_peek(NavvizSnapshot *snapshot, uintptr_t address, size_t offset) {
  size_t needed = offset + sizeof(uintptr_t);
  if (!snapshot || needed > PEEK_SIZE) return 0;
  if (snapshot->peeked_address != address || snapshot->peeked_length < needed) {
    // The next page may not be mapped.
    size_t length = SMALLEST_PAGE - address % SMALLEST_PAGE;
    length = length > PEEK_SIZE ? PEEK_SIZE : length < needed ? needed : length;
    snapshot->peeked_address = address;
    snapshot->peeked_length = navviz_read(address, snapshot->peeked, length) ? length : 0;
  }
  return snapshot->peeked_length ? snapshot->peeked[offset / sizeof(uintptr_t)] : 0;
}

const void *navviz_snapshot_add(NavvizSnapshot *snapshot, uintptr_t address, size_t length) {
  if (!snapshot || length < HEADER_SIZE || (snapshot->count == snapshot->capacity && !grow(snapshot))) return NULL;
  char *copy = malloc(length);
  if (copy && snapshot->peeked_address == address && snapshot->peeked_length >= length) {
    memcpy(copy, snapshot->peeked, length);
  } else if (!copy || !navviz_read(address, copy, length)) {
    free(copy);
    return NULL;
  }
  snapshot->regions[snapshot->count] = (struct iovec){(void *)address, length};
  snapshot->copies[snapshot->count++] = copy;
  return copy;
}

bool navviz_snapshot_is_current(const NavvizSnapshot *snapshot) {
  bool same = snapshot != NULL;
  for (size_t start = 0; same && start < snapshot->count; start += BATCH) {
    size_t count = snapshot->count - start < BATCH ? snapshot->count - start : BATCH, total = 0;
    for (size_t i = 0; i < count; i++) total += snapshot->regions[start + i].iov_len;
    char *buffer = malloc(total), *now = buffer;
    same = buffer && read_regions(snapshot->regions + start, count, buffer, total);
    for (size_t i = start; same && i < start + count; now += snapshot->regions[i++].iov_len) {
      const char *then = snapshot->copies[i];
      same = memcmp(now, then, REFERENCE_COUNT_START) == 0 &&
             memcmp(now + HEADER_SIZE, then + HEADER_SIZE, snapshot->regions[i].iov_len - HEADER_SIZE) == 0;
    }
    free(buffer);
  }
  return same;
}
