// Finds the words that point to a block. It is in C because it reads every word of the heap, in an unoptimised build.
#include "platform.h"

#include <stdlib.h>
#include <unistd.h>

// An enum keeps its case in the other bits of a reference.
#define ADDRESS_BITS ((uintptr_t)0x00FFFFFFFFFFFFF8)

typedef struct {
  uintptr_t target, location;
} Pointer;

struct NavvizHeapIndex {
  // In ascending order.
  PageList blocks;
  PageList pointers;
  // The pointers, hashed by target: each bucket's last pointer, and each pointer's previous one, counted from 1.
  PageList last_in_bucket, previous;
  size_t bucket_mask;
  bool is_complete;
};

static int compare_blocks(const void *left, const void *right) {
  uintptr_t first = ((const NavvizBlock *)left)->start, second = ((const NavvizBlock *)right)->start;
  return (first > second) - (first < second);
}

// Most blocks are in order already, so only those after the first one that is not are sorted, and then merged in.
static bool sort_blocks(PageList *list) {
  NavvizBlock *blocks = list->items;
  size_t sorted = 1;
  while (sorted < list->count && blocks[sorted - 1].start <= blocks[sorted].start) sorted++;
  size_t rest = list->count - sorted;
  PageList tail = {0};
  if (!navviz_list_reserve(&tail, rest * sizeof *blocks)) return false;
  NavvizBlock *others = tail.items;
  for (size_t i = 0; i < rest; i++) others[i] = blocks[sorted + i];
  if (rest > 0) qsort(others, rest, sizeof *others, compare_blocks);
  for (size_t end = list->count; rest > 0;) {
    bool is_sorted_last = sorted > 0 && blocks[sorted - 1].start > others[rest - 1].start;
    blocks[--end] = is_sorted_last ? blocks[--sorted] : others[--rest];
  }
  navviz_list_free(&tail);
  return true;
}

typedef struct {
  NavvizHeapIndex *index;
  Window window;
  uintptr_t lowest, highest, task_type;
  size_t pointer_limit;
} Scan;

// The index may take a quarter of the machine's memory. Each pointer needs an entry, a link and up to two buckets.
static size_t pointer_limit(void) {
  size_t memory = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  size_t limit = memory / 4 / (sizeof(Pointer) + 3 * sizeof(uint32_t));
  return limit < UINT32_MAX ? limit : UINT32_MAX - 1;
}

// Returns false if the index is full. A block that has gone meanwhile is no failure.
static bool scan_block(Scan *scan, NavvizBlock block) {
  Window *window = &scan->window;
  PageList *list = &scan->index->pointers;
  uintptr_t lowest = scan->lowest, span = scan->highest - lowest, task_type = scan->task_type;
  uintptr_t location = block.start, end = block.start + (block.size & ~(size_t)7);
  while (location < end) {
    bool is_in_window = location >= window->start && location < window->end;
    if (!is_in_window && !navviz_move_window(window, location, scan->highest)) return true;
    const uintptr_t *word = (const uintptr_t *)((const char *)window->copy.items + (location - window->start));
    if (location == block.start && *word == NAVVIZ_OWN_BLOCK_MARK) return true;
    uintptr_t stop = end < window->end ? end : window->end;
    size_t needed = list->count + (stop - location) / sizeof *word + 1;
    if (needed > scan->pointer_limit) return false;
    bool has_room = needed * sizeof(Pointer) <= list->capacity_in_bytes;
    if (!has_room && !navviz_list_reserve(list, needed * sizeof(Pointer))) return false;
    for (; location < stop; location += sizeof *word, word++) {
      uintptr_t target = *word & ADDRESS_BITS;
      bool may_be_block = target - lowest < span && target % 16 == 0;
      if (may_be_block || (target == task_type && target != 0)) {
        ((Pointer *)list->items)[list->count++] = (Pointer){target, location};
      }
    }
  }
  return true;
}

static void find_pointers(NavvizHeapIndex *index) {
  const NavvizBlock *blocks = index->blocks.items, *last = blocks + index->blocks.count - 1;
  Scan scan = {.index = index, .lowest = blocks->start, .highest = last->start + last->size};
  scan.task_type = navviz_task_type();
  scan.pointer_limit = pointer_limit();
  for (const NavvizBlock *block = blocks; block <= last; block++) {
    if (!scan_block(&scan, *block)) index->is_complete = false;
  }
  navviz_list_free(&scan.window.copy);
}

static bool hash_pointers(NavvizHeapIndex *index) {
  size_t count = index->pointers.count, buckets = 1024;
  while (buckets < count) buckets *= 2;
  if (!navviz_list_reserve(&index->last_in_bucket, buckets * sizeof(uint32_t))) return false;
  if (!navviz_list_reserve(&index->previous, (count + 1) * sizeof(uint32_t))) return false;
  index->bucket_mask = buckets - 1;
  const Pointer *pointers = index->pointers.items;
  uint32_t *last_in_bucket = index->last_in_bucket.items, *previous = index->previous.items;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t *last = last_in_bucket + (pointers[i].target / 16 & index->bucket_mask);
    previous[i + 1] = *last;
    *last = i + 1;
  }
  return true;
}

static bool fill(NavvizHeapIndex *index) {
  if (!navviz_list_malloc_blocks(&index->blocks, NULL, &index->is_complete) || index->blocks.count == 0) return false;
  uintptr_t dispatch = navviz_dispatch_image();
  if (dispatch) navviz_list_writable_segments(dispatch, &index->blocks);
  if (!sort_blocks(&index->blocks)) return false;
  find_pointers(index);
  return hash_pointers(index);
}

NavvizHeapIndex *navviz_heap_index_create(void) {
  NavvizHeapIndex *index = calloc(1, sizeof *index);
  if (!index || fill(index)) return index;
  navviz_heap_index_destroy(index);
  return NULL;
}

void navviz_heap_index_destroy(NavvizHeapIndex *index) {
  if (!index) return;
  navviz_list_free(&index->blocks);
  navviz_list_free(&index->pointers);
  navviz_list_free(&index->last_in_bucket);
  navviz_list_free(&index->previous);
  free(index);
}

bool navviz_heap_index_is_complete(const NavvizHeapIndex *index) { return index->is_complete; }

size_t navviz_heap_index_block_count(const NavvizHeapIndex *index) { return index->blocks.count; }

NavvizBlock navviz_heap_index_block(const NavvizHeapIndex *index, uintptr_t address) {
  const NavvizBlock *blocks = index->blocks.items;
  size_t low = 0, high = index->blocks.count;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    if (blocks[middle].start <= address) {
      low = middle;
    } else {
      high = middle;
    }
  }
  return address - blocks[low].start < blocks[low].size ? blocks[low] : (NavvizBlock){0, 0};
}

size_t navviz_heap_index_pointers(const NavvizHeapIndex *index, uintptr_t target, uintptr_t *locations,
                                  size_t capacity) {
  const Pointer *pointers = index->pointers.items;
  const uint32_t *last_in_bucket = index->last_in_bucket.items, *previous = index->previous.items;
  size_t count = 0;
  for (uint32_t i = last_in_bucket[target / 16 & index->bucket_mask]; i != 0 && count < capacity; i = previous[i]) {
    if (pointers[i - 1].target == target) locations[count++] = pointers[i - 1].location;
  }
  return count;
}
