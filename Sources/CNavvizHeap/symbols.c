// Finds the symbols of an image, by address or by name.
#include "images.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKET_BITS = 10 };

static size_t bucket_of(const Image *image, uintptr_t address) { return (address - image->start) >> BUCKET_BITS; }

static void index_symbols(Image *image) {
  uint32_t *last_in_bucket = calloc(bucket_of(image, image->end) + 1, sizeof(uint32_t));
  image->previous = malloc((image->symbols.count + 1) * sizeof(uint32_t));
  if (!last_in_bucket || !image->previous) return;
  for (uint32_t i = 0; i < image->symbols.count; i++) {
    NavvizSymbol symbol;
    if (!image->format->read_symbol(image, i, &symbol)) continue;
    if (symbol.size == 0 || symbol.address < image->start || symbol.address >= image->end) continue;
    uint32_t *last = last_in_bucket + bucket_of(image, symbol.address);
    image->previous[i + 1] = *last;
    *last = i + 1;
  }
  image->last_in_bucket = last_in_bucket;
}

// Null if the image has no symbols. The first call for an image costs a pass over them.
static const Image *indexed_image_at(uintptr_t address) {
  navviz_lock_images();
  Image *image = navviz_find_image(address);
  if (image && !image->has_opened_symbols) {
    image->has_opened_symbols = true;
    image->symbols = image->format->open_symbols(image);
    if (image->symbols.count > 0) index_symbols(image);
  }
  navviz_unlock_images();
  return image && image->last_in_bucket ? image : NULL;
}

const char *navviz_symbol_at(uintptr_t address) {
  const Image *image = indexed_image_at(address);
  if (!image) return NULL;
  NavvizSymbol nearest = {"", 0, 0}, symbol;
  for (size_t bucket = bucket_of(image, address) + 1; nearest.size == 0 && bucket-- > 0;) {
    for (uint32_t i = image->last_in_bucket[bucket]; i != 0; i = image->previous[i]) {
      image->format->read_symbol(image, i - 1, &symbol);
      if (symbol.address <= address && symbol.address > nearest.address) nearest = symbol;
    }
  }
  return address - nearest.address < nearest.size ? nearest.name : NULL;
}

// The distance to the next symbol of any name, if that comes before the end of the section.
static size_t room_of(const Image *image, NavvizSymbol symbol) {
  if (symbol.address < image->start || symbol.address + symbol.size > image->end) return 0;
  uintptr_t end = symbol.address + symbol.size;
  NavvizSymbol next;
  for (size_t bucket = bucket_of(image, symbol.address); bucket <= bucket_of(image, end); bucket++) {
    for (uint32_t i = image->last_in_bucket[bucket]; i != 0; i = image->previous[i]) {
      image->format->read_symbol(image, i - 1, &next);
      if (next.address > symbol.address && next.address < end) end = next.address;
    }
  }
  return end - symbol.address;
}

size_t navviz_find_symbols(uintptr_t address, const char *prefix, const char *suffix, NavvizSymbol *symbols,
                           size_t capacity) {
  const Image *image = indexed_image_at(address);
  size_t prefix_length = strlen(prefix), suffix_length = strlen(suffix), count = 0;
  for (size_t i = 0; image && i < image->symbols.count; i++) {
    NavvizSymbol symbol;
    if (!image->format->read_symbol(image, i, &symbol) || strncmp(symbol.name, prefix, prefix_length) != 0) continue;
    size_t length = strlen(symbol.name);
    if (length < suffix_length || strcmp(symbol.name + length - suffix_length, suffix) != 0) continue;
    if (!image->format->has_sizes) symbol.size = room_of(image, symbol);
    if (count < capacity) symbols[count] = symbol;
    count++;
  }
  return count;
}
