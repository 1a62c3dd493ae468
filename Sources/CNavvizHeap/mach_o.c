// Reads the images of Apple's platforms. It declares the format itself, so that Linux can run it on a mapped library.
#include "images.h"

#include <string.h>

enum { MAGIC = 0xFEEDFACF, SYMBOLS_COMMAND = 0x2, SEGMENT_COMMAND = 0x19, WRITABLE = 2 };
enum { DEBUG_BITS = 0xE0, KIND_BITS = 0x0E, IN_SECTION = 0x0E };

typedef struct {
  uint32_t magic, cpu_type, cpu_subtype, file_type, command_count, commands_size, flags, reserved;
} Header;

typedef struct {
  uint32_t kind, size;
} Command;

typedef struct {
  char name[16], segment_name[16];
  uint64_t address, size;
  uint32_t file_offset, alignment, relocations, relocation_count, flags, reserved[3];
} Section;

typedef struct {
  Command command;
  char name[16];
  uint64_t address, size, file_offset, file_size;
  uint32_t maximum_protection, protection, section_count, flags;
  Section sections[];
} SegmentCommand;

typedef struct {
  Command command;
  uint32_t entries_offset, count, names_offset, names_size;
} SymbolsCommand;

typedef struct {
  uint32_t name;
  uint8_t type, section;
  uint16_t description;
  uint64_t address;
} Symbol;

// The load command of a kind that follows `previous`, or the first of that kind.
static const void *next_command(uintptr_t base, uint32_t kind, const void *previous) {
  const Header *header = (const Header *)base;
  const Command *command = (const Command *)(header + 1);
  for (uint32_t i = 0; i < header->command_count; i++) {
    if (command->kind == kind && (uintptr_t)command > (uintptr_t)previous) return command;
    command = (const Command *)((const char *)command + command->size);
  }
  return NULL;
}

static const SegmentCommand *segment_named(uintptr_t base, const char *name) {
  const SegmentCommand *segment = NULL;
  do {
    segment = next_command(base, SEGMENT_COMMAND, segment);
  } while (segment && strncmp(segment->name, name, sizeof segment->name) != 0);
  return segment;
}

// Sections are numbered from 1, through all the segments.
static const Section *section_numbered(uintptr_t base, uint32_t number) {
  const SegmentCommand *segment = NULL;
  while (number > 0 && (segment = next_command(base, SEGMENT_COMMAND, segment))) {
    if (number <= segment->section_count) return segment->sections + number - 1;
    number -= segment->section_count;
  }
  return NULL;
}

static SymbolTable open_symbols(const Image *image) {
  // The image may have been unloaded.
  uint32_t magic = 0;
  if (!navviz_read(image->base, &magic, sizeof magic) || magic != MAGIC) return (SymbolTable){0};
  const SegmentCommand *links = segment_named(image->base, "__LINKEDIT");
  const SymbolsCommand *table = next_command(image->base, SYMBOLS_COMMAND, NULL);
  if (!links || !table) return (SymbolTable){0};
  const char *file = (const char *)(image->slide + links->address - links->file_offset);
  return (SymbolTable){file + table->entries_offset, table->count, file + table->names_offset, table->names_size};
}

static bool read_symbol(const Image *image, size_t index, NavvizSymbol *result) {
  const Symbol *symbol = (const Symbol *)image->symbols.entries + index;
  bool is_defined = !(symbol->type & DEBUG_BITS) && (symbol->type & KIND_BITS) == IN_SECTION;
  const Section *section = is_defined ? section_numbered(image->base, symbol->section) : NULL;
  if (!section || symbol->name >= image->symbols.names_size) return false;
  if (symbol->address - section->address > section->size) return false;
  const char *name = image->symbols.names + symbol->name;
  size_t room = section->address + section->size - symbol->address;
  *result = (NavvizSymbol){*name == '_' ? name + 1 : name, image->slide + symbol->address, room};
  return true;
}

static const ImageFormat mach_o = {open_symbols, read_symbol, .has_sizes = false};

static void add_if_new(uintptr_t header, const char *path) {
  if (!header || navviz_is_known_address(header) || ((const Header *)header)->magic != MAGIC) return;
  const SegmentCommand *text = segment_named(header, "__TEXT"), *segment = NULL;
  if (!text) return;
  uintptr_t slide = header - text->address;
  Image *image = navviz_add_image(&mach_o, path, header, slide);
  while ((segment = next_command(header, SEGMENT_COMMAND, segment))) {
    // `__PAGEZERO` cannot be read, and all the images of the shared cache have one `__LINKEDIT`.
    if (segment->protection == 0 || segment == segment_named(header, "__LINKEDIT")) continue;
    navviz_add_segment(image, slide + segment->address, segment->size, segment->protection & WRITABLE);
  }
}

void navviz_add_mach_o_image(uintptr_t header, const char *path) {
  navviz_lock_images();
  add_if_new(header, path);
  navviz_unlock_images();
}

#if __APPLE__
#include <mach-o/dyld.h>

void navviz_add_loaded_images(void) {
  static uint32_t known_count;
  static const void *known_last;
  uint32_t count = _dyld_image_count();
  // One library may have been unloaded, and another loaded.
  const void *last = _dyld_get_image_header(count - 1);
  if (count == known_count && last == known_last) return;
  known_last = last;
  known_count = count;
  for (uint32_t i = 0; i < count; i++) add_if_new((uintptr_t)_dyld_get_image_header(i), _dyld_get_image_name(i));
}
#endif
