#define _GNU_SOURCE
#include "platform.h"

#include <string.h>
#include <sys/mman.h>

enum { FIRST_CAPACITY = 1 << 20, WINDOW_SIZE = 1 << 16 };

bool navviz_list_reserve(PageList *list, size_t bytes) {
  if (bytes <= list->capacity_in_bytes) return true;
  size_t capacity = FIRST_CAPACITY;
  while (capacity < bytes) capacity *= 4;
  void *items = mmap(NULL, capacity, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (items == MAP_FAILED) return false;
  if (list->items) memcpy(items, list->items, list->capacity_in_bytes);
  navviz_list_free(list);
  list->items = items;
  list->capacity_in_bytes = capacity;
  return true;
}

void navviz_list_free(PageList *list) {
  if (list->items) munmap(list->items, list->capacity_in_bytes);
  list->items = NULL;
  list->capacity_in_bytes = 0;
}

bool navviz_add_block(PageList *blocks, uintptr_t start, size_t size) {
  if (!navviz_list_reserve(blocks, (blocks->count + 1) * sizeof(NavvizBlock))) return false;
  ((NavvizBlock *)blocks->items)[blocks->count++] = (NavvizBlock){start, size};
  return true;
}

bool navviz_move_window(Window *window, uintptr_t address, uintptr_t limit) {
  window->start = window->end = address;
  if (limit <= address || !navviz_list_reserve(&window->copy, WINDOW_SIZE)) return false;
  size_t length = limit - address < WINDOW_SIZE ? limit - address : WINDOW_SIZE;
  size_t rest_of_page = SMALLEST_PAGE - address % SMALLEST_PAGE;
  // The later pages may not be mapped.
  while (!navviz_read(address, window->copy.items, length)) {
    if (length <= rest_of_page) return false;
    length = length / 4 > rest_of_page ? length / 4 & ~(size_t)15 : rest_of_page;
  }
  window->end = address + length;
  return true;
}

uintptr_t navviz_read_word(Window *window, uintptr_t address) {
  bool is_in_window = address >= window->start && address < window->end;
  if (!is_in_window && !navviz_move_window(window, address, UINTPTR_MAX)) return 0;
  return *(const uintptr_t *)((const char *)window->copy.items + (address - window->start));
}
