// Lists the blocks of Apple's allocator by asking each of its zones.
#include "platform.h"

#if __APPLE__
#include <dlfcn.h>
#include <mach/mach.h>
#include <malloc/malloc.h>

typedef struct {
  PageList *blocks;
  bool is_complete;
} Listing;

static kern_return_t read_in_place(task_t task, vm_address_t address, vm_size_t size, void **memory) {
  (void)task;
  (void)size;
  *memory = (void *)address;
  return KERN_SUCCESS;
}

// The zone is locked meanwhile, so this must not call `malloc`.
static void add_ranges(task_t task, void *context, unsigned type, vm_range_t *ranges, unsigned count) {
  (void)task;
  (void)type;
  Listing *listing = context;
  for (unsigned i = 0; i < count; i++) {
    if (!navviz_add_block(listing->blocks, ranges[i].address, ranges[i].size)) listing->is_complete = false;
  }
}

static bool has_sanitizer(void) { return dlsym(RTLD_DEFAULT, "__asan_init") || dlsym(RTLD_DEFAULT, "__tsan_init"); }

// This runs after the zones are unlocked, since the filter may look up a symbol, and that calls `malloc`.
static void apply_filter(PageList *list, const TypeFilter *filter) {
  NavvizBlock *blocks = list->items;
  Window window = {0};
  size_t count = 0;
  for (size_t i = 0; i < list->count; i++) {
    if (navviz_passes(filter, navviz_read_word(&window, blocks[i].start))) blocks[count++] = blocks[i];
  }
  list->count = count;
  navviz_list_free(&window.copy);
}

bool navviz_list_malloc_blocks(PageList *blocks, const TypeFilter *filter, bool *is_complete) {
  vm_address_t *zones = NULL;
  unsigned count = 0;
  if (has_sanitizer() || malloc_get_all_zones(mach_task_self(), read_in_place, &zones, &count) != KERN_SUCCESS) {
    return false;
  }
  Listing listing = {blocks, true};
  for (unsigned i = 0; i < count; i++) {
    malloc_zone_t *zone = (malloc_zone_t *)zones[i];
    malloc_introspection_t *calls = zone ? zone->introspect : NULL;
    if (!calls || !calls->enumerator || !calls->force_lock || !calls->force_unlock) continue;
    calls->force_lock(zone);
    kern_return_t result = calls->enumerator(mach_task_self(), &listing, MALLOC_PTR_IN_USE_RANGE_TYPE, zones[i],
                                             read_in_place, add_ranges);
    calls->force_unlock(zone);
    if (result != KERN_SUCCESS) listing.is_complete = false;
  }
  if (filter) apply_filter(blocks, filter);
  *is_complete = listing.is_complete;
  return true;
}
#endif
