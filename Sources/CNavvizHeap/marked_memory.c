#include "platform.h"

#include <stdlib.h>

enum { MARK_SIZE = 16 };

void *navviz_reallocate_marked(void *memory, size_t size) {
  uintptr_t *block = realloc(memory ? (char *)memory - MARK_SIZE : NULL, MARK_SIZE + size);
  if (!block) return NULL;
  *block = NAVVIZ_OWN_BLOCK_MARK;
  return (char *)block + MARK_SIZE;
}

void navviz_free_marked(void *memory) {
  if (!memory) return;
  // The block's next user may leave its first word as it is.
  *(volatile uintptr_t *)((char *)memory - MARK_SIZE) = 0;
  free((char *)memory - MARK_SIZE);
}
