// Finds heap blocks by their first word, which costs far less than an index of every pointer.
#include "platform.h"

size_t navviz_list_instances(const uintptr_t *types, size_t type_count, uintptr_t *addresses, size_t capacity,
                             bool *is_complete) {
  PageList list = {0};
  TypeFilter filter = {types, type_count};
  if (!navviz_list_malloc_blocks(&list, &filter, is_complete) || list.count > capacity) *is_complete = false;
  const NavvizBlock *blocks = list.items;
  size_t count = list.count < capacity ? list.count : capacity;
  for (size_t i = 0; i < count; i++) addresses[i] = blocks[i].start;
  navviz_list_free(&list);
  return count;
}
