// Finds heap blocks by their first word, which costs far less than an index of every pointer.
#include "platform.h"

static bool is_wanted(uintptr_t first_word, const uintptr_t *types, size_t type_count) {
  for (size_t i = 0; i < type_count; i++) {
    if (types[i] != 0 && first_word == types[i]) return true;
  }
  NavvizForeignKind kind = navviz_foreign_kind(first_word);
  return kind == NavvizForeignKindBlock || kind == NavvizForeignKindTimer;
}

size_t navviz_list_instances(const uintptr_t *types, size_t type_count, uintptr_t *addresses, size_t capacity,
                             bool *is_complete) {
  PageList list = {0};
  Window window = {0};
  size_t count = 0;
  if (!navviz_list_malloc_blocks(&list, is_complete)) *is_complete = false;
  const NavvizBlock *blocks = list.items;
  for (size_t i = 0; i < list.count && count < capacity; i++) {
    uintptr_t start = blocks[i].start;
    bool is_in_window = start >= window.start && start < window.end;
    if (!is_in_window && !navviz_move_window(&window, start, UINTPTR_MAX)) continue;
    uintptr_t first_word = *(const uintptr_t *)((const char *)window.copy.items + (start - window.start));
    if (is_wanted(first_word, types, type_count)) addresses[count++] = start;
  }
  if (count == capacity) *is_complete = false;
  navviz_list_free(&window.copy);
  navviz_list_free(&list);
  return count;
}
