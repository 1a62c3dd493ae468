// Lists the blocks of glibc's allocator by walking its chunks. The names are those of its malloc.c and arena.c.
#define _GNU_SOURCE
#include "platform.h"

#if !__APPLE__
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  size_t prev_size, size;
} ChunkHeader;

typedef struct {
  uintptr_t ar_ptr, prev;
  size_t size, mprotect_size;
} HeapInfo;

enum { PREV_INUSE = 1, IS_MMAPPED = 2, SIZE_BITS = 7, MINSIZE = 32, MALLOC_ALIGNMENT = 16 };
enum { HEAP_MAX_SIZE = 64 << 20, LARGEST_HEAP_INFO = 64, MALLOC_STATE_SIZE = 2200 };
enum { LARGEST_CACHED_CHUNK = 1040, LARGEST_FAST_CHUNK = 128 };
// Another thread that splits or joins chunks during a walk can lead it astray. On a busy machine that thread may be
// off its core in the middle of the change, so the later attempts first pause, for twice as long each time.
enum { QUICK_ATTEMPTS = 3, ATTEMPTS = 12, FIRST_PAUSE_MICROSECONDS = 500 };
enum { RESIDENCE_BATCH = 512 };

typedef struct {
  PageList *blocks;
  const TypeFilter *filter;
  Window window;
  uintptr_t cache_key;
  bool is_complete;
} Walk;

// MARK: Chunks

// A chunk in a thread's cache or a fast bin is free, though its neighbour says that it is in use. In a fast bin, its
// first word is the address of the next such chunk, mixed with its own.
static bool is_cached(const Walk *walk, uintptr_t block, const size_t *words, size_t chunk_size) {
  if (chunk_size > LARGEST_CACHED_CHUNK) return false;
  if (walk->cache_key != 0 && words[1] == walk->cache_key) return true;
  uintptr_t next = words[0] ^ (block >> 12);
  bool is_nearby = next - block + HEAP_MAX_SIZE < 2 * (uintptr_t)HEAP_MAX_SIZE;
  return chunk_size <= LARGEST_FAST_CHUNK && (next == 0 || (next % MALLOC_ALIGNMENT == 0 && is_nearby));
}

// The second word of each block in a thread's cache. Zero if there is no cache.
static uintptr_t find_cache_key(void) {
  uintptr_t key = 0;
  void *volatile block = malloc(MINSIZE);
  if (!block) return 0;
  memset(block, 0, MINSIZE);
  uintptr_t address = (uintptr_t)block;
  free(block);
  return navviz_read(address + sizeof key, &key, sizeof key) ? key : 0;
}

// Returns whether the chunks' sizes added up to the whole stretch.
static bool walk_chunks(Walk *walk, uintptr_t chunk, uintptr_t end) {
  Window *window = &walk->window;
  window->start = window->end = 0;
  NavvizBlock previous = {0, 0};
  while (end - chunk >= MINSIZE) {
    bool is_in_window = chunk >= window->start && chunk + MINSIZE <= window->end;
    if (!is_in_window && !navviz_move_window(window, chunk, end)) return false;
    const size_t *words = (const size_t *)((const char *)window->copy.items + (chunk - window->start));
    size_t size = words[1] & ~(size_t)SIZE_BITS;
    bool is_in_use = previous.size != 0 && words[1] & PREV_INUSE;
    if (is_in_use && !navviz_add_block(walk->blocks, previous.start, previous.size)) return false;
    // A heap that is full ends with two bare headers.
    if (size < MINSIZE) return end - chunk <= 2 * MINSIZE;
    if (size % MALLOC_ALIGNMENT != 0 || size > end - chunk || words[1] & IS_MMAPPED) return false;
    previous.start = chunk + sizeof(ChunkHeader);
    // A block also has the first word of the next chunk's header.
    previous.size = size - sizeof(size_t);
    bool is_left_out = !navviz_passes(walk->filter, words[2]) || is_cached(walk, previous.start, words + 2, size);
    if (is_left_out) previous.size = 0;
    chunk += size;
  }
  return true;
}

// `heap` is the header of a thread's heap, or zero for the main heap. Either can grow or shrink between attempts.
static void walk_heap(Walk *walk, uintptr_t first_chunk, uintptr_t heap) {
  size_t count = walk->blocks->count;
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (attempt >= QUICK_ATTEMPTS) usleep(FIRST_PAUSE_MICROSECONDS << (attempt - QUICK_ATTEMPTS));
    HeapInfo info = {0};
    if (heap && !navviz_read(heap, &info, sizeof info)) break;
    uintptr_t end = heap ? heap + info.size : (uintptr_t)sbrk(0);
    walk->blocks->count = count;
    if (end >= first_chunk && walk_chunks(walk, first_chunk, end)) return;
  }
  walk->is_complete = false;
}

// MARK: Mappings

static uintptr_t aligned(uintptr_t address) {
  return (address + MALLOC_ALIGNMENT - 1) & ~(uintptr_t)(MALLOC_ALIGNMENT - 1);
}

// Each of these two returns how many bytes it has dealt with, or zero if the address starts something else.
static size_t add_thread_heap(Walk *walk, uintptr_t address) {
  HeapInfo info;
  if (address % HEAP_MAX_SIZE != 0 || !navviz_read(address, &info, sizeof info)) return 0;
  // An arena follows the header of its first heap.
  size_t header_size = info.ar_ptr % HEAP_MAX_SIZE;
  bool has_arena = info.ar_ptr > HEAP_MAX_SIZE && header_size >= sizeof info && header_size <= LARGEST_HEAP_INFO;
  bool has_size = info.size > 0 && info.size <= info.mprotect_size && info.mprotect_size <= HEAP_MAX_SIZE;
  if (!has_arena || !has_size) return 0;
  bool is_first = info.ar_ptr == address + header_size;
  walk_heap(walk, aligned(address + header_size + (is_first ? MALLOC_STATE_SIZE : 0)), address);
  return HEAP_MAX_SIZE;
}

static size_t add_mapped_chunk(Walk *walk, uintptr_t address, uintptr_t end, size_t page) {
  struct {
    ChunkHeader header;
    uintptr_t first_word;
  } chunk;
  if (!navviz_read(address, &chunk, sizeof chunk)) return 0;
  ChunkHeader header = chunk.header;
  size_t size = header.size - IS_MMAPPED;
  if (header.prev_size != 0 || size == 0 || size % page != 0 || size > end - address) return 0;
  if (!navviz_passes(walk->filter, chunk.first_word)) return size;
  if (!navviz_add_block(walk->blocks, address + sizeof header, size - sizeof header)) walk->is_complete = false;
  return size;
}

// The kernel's answer to which pages of a stretch are in memory.
typedef struct {
  uintptr_t start, end;
  unsigned char flags[RESIDENCE_BATCH];
} Residence;

// Most pages outside the heaps are parts of stacks that were never used, and a read would have the kernel map them.
static bool may_be_in_use(Residence *residence, uintptr_t address, uintptr_t end, size_t page) {
  if (address >= residence->end) {
    size_t length = end - address < RESIDENCE_BATCH * page ? end - address : RESIDENCE_BATCH * page;
    if (mincore((void *)address, length, residence->flags) != 0) return true;
    residence->start = address;
    residence->end = address + length;
  }
  return residence->flags[(address - residence->start) / page] & 1;
}

// The kernel joins neighbouring mappings, so one may hold several heaps and chunks.
static void walk_anonymous_mapping(Walk *walk, uintptr_t address, uintptr_t end) {
  enum { PAGE_LIMIT = 1 << 16 };
  size_t page = (size_t)getpagesize();
  Residence residence = {0};
  for (size_t other_pages = 0; address < end && other_pages < PAGE_LIMIT;) {
    // A thread's heap may start here, even if its header has been swapped out.
    size_t size = add_thread_heap(walk, address);
    if (size == 0 && may_be_in_use(&residence, address, end, page)) size = add_mapped_chunk(walk, address, end, page);
    if (size == 0) other_pages++;
    address += size != 0 ? size : page;
  }
}

static bool read_mappings(PageList *text) {
  enum { PIECE = 1 << 16 };
  int file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  ssize_t length = -1;
  // New pages are zeros, so the text always has an end.
  while (navviz_list_reserve(text, text->count + PIECE + 1) &&
         (length = read(file, (char *)text->items + text->count, PIECE)) > 0) {
    text->count += (size_t)length;
  }
  close(file);
  return length == 0;
}

// A line is `start-end permissions offset device inode name`.
static void walk_mappings(Walk *walk, char *text) {
  bool has_main_heap = false;
  char *position = NULL;
  for (char *line = strtok_r(text, "\n", &position); line; line = strtok_r(NULL, "\n", &position)) {
    char *rest = line;
    uintptr_t start = strtoul(rest, &rest, 16);
    uintptr_t end = strtoul(rest + 1, &rest, 16);
    if (strncmp(rest, " rw-p", 5) != 0) continue;
    const char *name = strpbrk(rest, "/[");
    if (!name || strncmp(name, "[anon:", 6) == 0) {
      walk_anonymous_mapping(walk, start, end);
    } else if (strcmp(name, "[heap]") == 0 && !has_main_heap) {
      has_main_heap = true;
      walk_heap(walk, start, 0);
    }
  }
}

// A sanitizer or a preloaded allocator takes the place of the C library's `malloc`.
static bool is_glibc_allocating(void) {
  Dl_info allocator, library;
  void *version = dlsym(RTLD_DEFAULT, "gnu_get_libc_version");
  return version && dladdr(version, &library) && dladdr(dlsym(RTLD_DEFAULT, "malloc"), &allocator) &&
         allocator.dli_fbase == library.dli_fbase;
}

bool navviz_list_malloc_blocks(PageList *blocks, const TypeFilter *filter, bool *is_complete) {
  PageList mappings = {0};
  Walk walk = {.blocks = blocks, .filter = filter, .is_complete = true};
  bool can_walk = is_glibc_allocating() && read_mappings(&mappings);
  if (can_walk) {
    walk.cache_key = find_cache_key();
    walk_mappings(&walk, mappings.items);
  }
  navviz_list_free(&mappings);
  navviz_list_free(&walk.window.copy);
  *is_complete = walk.is_complete;
  return can_walk;
}
#endif
