// A call to the kernel costs more than copying a page, and objects that were made together share pages.
#include "platform.h"

#include <string.h>

enum { PAGE_COUNT = 64 };

struct PageCache {
  uintptr_t addresses[PAGE_COUNT];
  char pages[PAGE_COUNT][SMALLEST_PAGE];
};

PageCache *navviz_page_cache_create(void) {
  PageCache *cache = navviz_reallocate_marked(NULL, sizeof *cache);
  if (cache) memset(cache->addresses, 0, sizeof cache->addresses);
  return cache;
}

bool navviz_read_cached(PageCache *cache, uintptr_t address, void *buffer, size_t length) {
  size_t offset = address % SMALLEST_PAGE, slot = address / SMALLEST_PAGE % PAGE_COUNT;
  uintptr_t page = address - offset;
  if (!cache || page == 0 || length > SMALLEST_PAGE - offset) return navviz_read(address, buffer, length);
  if (cache->addresses[slot] != page) {
    cache->addresses[slot] = navviz_read(page, cache->pages[slot], SMALLEST_PAGE) ? page : 0;
    if (cache->addresses[slot] == 0) return false;
  }
  memcpy(buffer, cache->pages[slot] + offset, length);
  return true;
}
