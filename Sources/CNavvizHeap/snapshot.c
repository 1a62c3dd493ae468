#include "platform.h"

#include <string.h>

enum { BATCH = 256, PEEK_SIZE = 384 };
// A walk meets its objects in much the same order as the one before, so a search need not go far.
enum { SEARCH_REACH = 16 };

typedef struct {
  uintptr_t address;
  size_t start, length;
  char *bytes;
} Copy;

struct NavvizSnapshot {
  Copy *copies;
  size_t count, capacity;
  bool is_outdated;
  const NavvizSnapshot *source;
  size_t source_position;
  PageCache *pages;
  // The start of the object that was last looked at, in `peek_buffer` or in the source.
  Copy peeked;
  uintptr_t peek_buffer[PEEK_SIZE / sizeof(uintptr_t)];
};

NavvizSnapshot *navviz_snapshot_create(void) {
  NavvizSnapshot *snapshot = navviz_reallocate_marked(NULL, sizeof *snapshot);
  return snapshot ? memset(snapshot, 0, sizeof *snapshot) : NULL;
}

void navviz_snapshot_destroy(NavvizSnapshot *snapshot) {
  if (!snapshot) return;
  navviz_snapshot_clear(snapshot);
  navviz_free_marked(snapshot->copies);
  navviz_free_marked(snapshot->pages);
  navviz_free_marked(snapshot);
}

size_t navviz_snapshot_count(const NavvizSnapshot *snapshot) { return snapshot ? snapshot->count : 0; }

void navviz_snapshot_forget(NavvizSnapshot *snapshot, size_t first, size_t end) {
  for (size_t i = first; i < end; i++) {
    navviz_free_marked(snapshot->copies[i].bytes);
    snapshot->copies[i] = (Copy){0};
  }
}

void navviz_snapshot_clear(NavvizSnapshot *snapshot) {
  if (!snapshot) return;
  navviz_snapshot_forget(snapshot, 0, snapshot->count);
  snapshot->count = 0;
}

// MARK: Copying

void navviz_snapshot_set_source(NavvizSnapshot *snapshot, const NavvizSnapshot *source) {
  if (!snapshot) return;
  snapshot->source = source;
  snapshot->peeked = (Copy){0};
}

void navviz_snapshot_cache_pages(NavvizSnapshot *snapshot) {
  if (snapshot && !snapshot->pages) snapshot->pages = navviz_page_cache_create();
}

// Makes `peeked` cover the first bytes of an object, if that needs no call to the kernel.
static bool recall(NavvizSnapshot *snapshot, uintptr_t address, size_t length) {
  if (snapshot->peeked.address == address) return snapshot->peeked.length >= length;
  const NavvizSnapshot *source = snapshot->source;
  size_t position = snapshot->source_position;
  for (size_t i = position < SEARCH_REACH ? 0 : position - SEARCH_REACH;
       source && i < source->count && i < position + SEARCH_REACH; i++) {
    if (source->copies[i].address != address) continue;
    snapshot->peeked = source->copies[i];
    snapshot->source_position = i;
    return snapshot->peeked.length >= length;
  }
  return false;
}

uintptr_t navviz_snapshot_peek(NavvizSnapshot *snapshot, uintptr_t address, size_t offset) {
  size_t needed = offset + sizeof(uintptr_t);
  if (!snapshot || needed > PEEK_SIZE) return 0;
  if (!recall(snapshot, address, needed)) {
    // The next page may not be mapped.
    size_t length = SMALLEST_PAGE - address % SMALLEST_PAGE;
    length = length > PEEK_SIZE ? PEEK_SIZE : length < needed ? needed : length;
    bool is_read = navviz_read_cached(snapshot->pages, address, snapshot->peek_buffer, length);
    snapshot->peeked = (Copy){address, 0, is_read ? length : 0, (char *)snapshot->peek_buffer};
    if (!is_read) return 0;
  }
  return *(const uintptr_t *)(snapshot->peeked.bytes + offset);
}

static bool grow(NavvizSnapshot *snapshot) {
  size_t capacity = snapshot->capacity * 2 + 16;
  Copy *copies = navviz_reallocate_marked(snapshot->copies, capacity * sizeof *copies);
  if (!copies) return false;
  snapshot->copies = copies;
  snapshot->capacity = capacity;
  return true;
}

const void *navviz_snapshot_add(NavvizSnapshot *snapshot, uintptr_t address, size_t start, size_t length) {
  if (!snapshot || length < sizeof address || start > length) return NULL;
  if (snapshot->count == snapshot->capacity && !grow(snapshot)) return NULL;
  char *bytes = navviz_reallocate_marked(NULL, length);
  if (bytes && recall(snapshot, address, length)) {
    memcpy(bytes, snapshot->peeked.bytes, length);
  } else if (!bytes || !navviz_read_cached(snapshot->pages, address, bytes, length)) {
    navviz_free_marked(bytes);
    return NULL;
  }
  snapshot->copies[snapshot->count++] = (Copy){address, start, length, bytes};
  return bytes;
}

// MARK: Looking again

// The copies of several snapshots, which one call to the kernel reads again.
typedef struct {
  struct iovec regions[BATCH];
  NavvizSnapshot *owners[BATCH];
  const Copy *copies[BATCH];
  size_t count, total;
} Batch;

// An Objective-C object keeps its reference count in the spare bits of this word.
static uintptr_t type_of(const char *object) {
  uintptr_t word;
  memcpy(&word, object, sizeof word);
  return navviz_mask_isa(word);
}

static void reread(Batch *batch) {
  char *buffer = navviz_reallocate_marked(NULL, batch->total), *now = buffer;
  bool is_all_read = buffer && navviz_read_regions(batch->regions, batch->count, buffer, batch->total);
  for (size_t i = 0; i < batch->count; i++) {
    size_t start = batch->copies[i]->start, length = batch->copies[i]->length;
    char *then = batch->copies[i]->bytes;
    if (!is_all_read && !(buffer && navviz_read_regions(batch->regions + i, 1, now, length))) {
      // Zeros are no object and no reference.
      memset(then, 0, length);
      batch->owners[i]->is_outdated = true;
    } else if (type_of(now) != type_of(then) || memcmp(now + start, then + start, length - start) != 0) {
      memcpy(then, now, length);
      batch->owners[i]->is_outdated = true;
    }
    if (buffer) now += length;
  }
  navviz_free_marked(buffer);
  batch->count = batch->total = 0;
}

void navviz_snapshots_reread(NavvizSnapshot *const *snapshots, size_t count) {
  Batch batch;
  batch.count = batch.total = 0;
  for (size_t i = 0; i < count; i++) {
    for (size_t j = 0; snapshots[i] && j < snapshots[i]->count; j++) {
      const Copy *copy = snapshots[i]->copies + j;
      if (!copy->bytes) continue;
      batch.regions[batch.count] = (struct iovec){(void *)copy->address, copy->length};
      batch.owners[batch.count] = snapshots[i];
      batch.copies[batch.count++] = copy;
      batch.total += copy->length;
      if (batch.count == BATCH) reread(&batch);
    }
  }
  if (batch.count > 0) reread(&batch);
}

void navviz_snapshot_invalidate(NavvizSnapshot *snapshot) {
  if (snapshot) snapshot->is_outdated = true;
}

bool navviz_snapshot_is_outdated(const NavvizSnapshot *snapshot) { return !snapshot || snapshot->is_outdated; }
