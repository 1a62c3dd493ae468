// The loaded executables and libraries. elf.c and mach_o.c describe them, and images.c and symbols.c answer questions.
#ifndef NAVVIZ_IMAGES_H
#define NAVVIZ_IMAGES_H

#include "CNavvizHeap.h"

typedef struct Image Image;

// Where an image's symbols are, in its own format.
typedef struct {
  const void *entries;
  size_t count;
  const char *names;
  size_t names_size;
} SymbolTable;

typedef struct {
  // Returns an empty table for a stripped image.
  SymbolTable (*open_symbols)(const Image *);
  // False for an entry that names nothing in memory.
  bool (*read_symbol)(const Image *, size_t index, NavvizSymbol *);
  // If false, a symbol's size is only the room to the end of its section.
  bool has_sizes;
} ImageFormat;

struct Image {
  const ImageFormat *format;
  const char *path;
  // What to subtract from an address to get one that a symbolizer understands.
  uintptr_t base;
  // What the loader has added to each address in the file.
  uintptr_t slide;
  // The span of its segments.
  uintptr_t start, end;
  bool has_opened_symbols;
  SymbolTable symbols;
  // For each kilobyte of the image, the last symbol that starts there, and for each symbol the previous one. Both count
  // from 1.
  uint32_t *last_in_bucket, *previous;
};

void navviz_lock_images(void);
void navviz_unlock_images(void);

// The rest needs that lock.
Image *navviz_find_image(uintptr_t address);
// Adds the images that were loaded since the last call.
void navviz_add_loaded_images(void);
bool navviz_is_known_address(uintptr_t address);
// The image is never freed, since its path and its symbols' names are handed out.
Image *navviz_add_image(const ImageFormat *format, const char *path, uintptr_t base, uintptr_t slide);
void navviz_add_segment(Image *image, uintptr_t start, size_t size, bool is_writable);

#endif
