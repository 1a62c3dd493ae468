// What a search of the whole heap needs from a platform. blocks_glibc.c, blocks_darwin.c and images.c provide it.
#ifndef NAVVIZ_PLATFORM_H
#define NAVVIZ_PLATFORM_H

#include "CNavvizHeap.h"

// The first word of a heap block in which navviz keeps copies or addresses of objects. A search leaves it out.
#define NAVVIZ_OWN_BLOCK_MARK ((uintptr_t)0xF17A6976766E616E)

// No system has smaller pages, so the whole of a page can be read if any of it can.
enum { SMALLEST_PAGE = 4096 };

// A growing array in pages of its own, so that filling it neither changes the heap nor needs the allocator's locks.
typedef struct {
  void *items;
  size_t count, capacity_in_bytes;
} PageList;

bool navviz_list_reserve(PageList *list, size_t bytes);
void navviz_list_free(PageList *list);
bool navviz_add_block(PageList *blocks, uintptr_t start, size_t size);

// A copy of a stretch of memory, which saves a call to the kernel for each block.
typedef struct {
  PageList copy;
  uintptr_t start, end;
} Window;

// Makes the window start at an address and reach towards `limit`. False if the address cannot be read.
bool navviz_move_window(Window *window, uintptr_t address, uintptr_t limit);
// The word at an address, by way of the window. Zero if it cannot be read.
uintptr_t navviz_read_word(Window *window, uintptr_t address);

// The types that a heap block's first word must name for the block to be listed.
typedef struct {
  const uintptr_t *types;
  size_t count;
} TypeFilter;

// No filter lets every block pass.
static inline bool navviz_passes(const TypeFilter *filter, uintptr_t first_word) {
  if (!filter) return true;
  uintptr_t type = navviz_mask_isa(first_word);
  for (size_t i = 0; type != 0 && i < filter->count; i++) {
    if (type == filter->types[i]) return true;
  }
  return false;
}

// Adds each malloc block that is in use and passes the filter. False if the allocator is not one that is understood.
bool navviz_list_malloc_blocks(PageList *blocks, const TypeFilter *filter, bool *is_complete);
// Adds the writable segments of the image at an address.
void navviz_list_writable_segments(uintptr_t image, PageList *blocks);
// An address in libdispatch, or zero if that is not a library of its own.
uintptr_t navviz_dispatch_image(void);
// The bits of an Objective-C object's first word that are its class. Only Apple's platforms define this.
uintptr_t navviz_class_mask(void);

// Memory for copies of objects. A copy has the header and the references of a live object, and the mark at the start of
// its block keeps a heap search from taking it for a holder.
void *navviz_reallocate_marked(void *memory, size_t size);
void navviz_free_marked(void *memory);

// Copies of the pages that were read last. It is marked memory.
typedef struct PageCache PageCache;

PageCache *navviz_page_cache_create(void);
// Like `navviz_read`, but from the cache's copy of a page where the bytes lie in one. The cache may be NULL.
bool navviz_read_cached(PageCache *cache, uintptr_t address, void *buffer, size_t length);

#endif
