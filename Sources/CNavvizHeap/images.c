// Tells which image an address lies in. `dladdr` would search that image's symbols too, at each call.
#include "images.h"
#include "platform.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  uintptr_t start, end;
  Image *image;
  bool is_writable;
} Segment;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
// In ascending order. Apple's shared cache interleaves the segments of its images.
static Segment *segments;
static size_t segment_count;

void navviz_lock_images(void) { pthread_mutex_lock(&lock); }
void navviz_unlock_images(void) { pthread_mutex_unlock(&lock); }

// The number of segments that start at or before an address.
static size_t segments_up_to(uintptr_t address) {
  size_t low = 0, high = segment_count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    if (segments[middle].start <= address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static Image *known_image(uintptr_t address) {
  size_t count = segments_up_to(address);
  return count > 0 && address < segments[count - 1].end ? segments[count - 1].image : NULL;
}

bool navviz_is_known_address(uintptr_t address) { return known_image(address) != NULL; }

Image *navviz_find_image(uintptr_t address) {
  Image *image = known_image(address);
  if (image) return image;
  navviz_add_loaded_images();
  return known_image(address);
}

Image *navviz_add_image(const ImageFormat *format, const char *path, uintptr_t base, uintptr_t slide) {
  Image *image = malloc(sizeof *image);
  if (image) *image = (Image){format, path ? strdup(path) : NULL, base, slide, .start = UINTPTR_MAX};
  return image;
}

void navviz_add_segment(Image *image, uintptr_t start, size_t size, bool is_writable) {
  Segment *grown = image && size > 0 ? realloc(segments, (segment_count + 1) * sizeof *segments) : NULL;
  if (!grown) return;
  segments = grown;
  size_t position = segments_up_to(start);
  memmove(segments + position + 1, segments + position, (segment_count++ - position) * sizeof *segments);
  segments[position] = (Segment){start, start + size, image, is_writable};
  if (start < image->start) image->start = start;
  if (start + size > image->end) image->end = start + size;
}

static const Image *image_at(uintptr_t address) {
  navviz_lock_images();
  const Image *image = navviz_find_image(address);
  navviz_unlock_images();
  return image;
}

bool navviz_is_in_image(uintptr_t address) { return image_at(address) != NULL; }

NavvizImage navviz_image_at(uintptr_t address) {
  const Image *image = image_at(address);
  return image ? (NavvizImage){image->path, image->base} : (NavvizImage){NULL, 0};
}

size_t navviz_list_images(uintptr_t *addresses, size_t capacity) {
  size_t count = 0;
  navviz_lock_images();
  navviz_add_loaded_images();
  for (const Segment *segment = segments; segment < segments + segment_count; segment++) {
    if (segment->start != segment->image->start) continue;
    if (count < capacity) addresses[count] = segment->start;
    count++;
  }
  navviz_unlock_images();
  return count;
}

void navviz_list_writable_segments(uintptr_t address, PageList *blocks) {
  navviz_lock_images();
  const Image *image = navviz_find_image(address);
  for (const Segment *segment = segments; segment < segments + segment_count; segment++) {
    if (segment->image != image || !segment->is_writable) continue;
    navviz_add_block(blocks, segment->start & ~(uintptr_t)7, segment->end - segment->start);
  }
  navviz_unlock_images();
}
