// Reads the images of Linux. Their local symbols are not in memory, so each symbol table is mapped from its file.
#define _GNU_SOURCE
#include "images.h"

#if !__APPLE__
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_in_file(const Elf64_Shdr *section, size_t file_size) {
  return section->sh_offset <= file_size && section->sh_size <= file_size - section->sh_offset;
}

static SymbolTable open_symbols(const Image *image) {
  SymbolTable none = {0};
  int file = image->path ? open(image->path, O_RDONLY | O_CLOEXEC) : -1;
  if (file < 0) return none;
  struct stat status;
  size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
  const char *bytes = size >= sizeof(Elf64_Ehdr) ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
  close(file);
  if (bytes == MAP_FAILED) return none;
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)bytes;
  if (header->e_shoff > size || header->e_shnum > (size - header->e_shoff) / sizeof(Elf64_Shdr)) return none;
  const Elf64_Shdr *sections = (const Elf64_Shdr *)(bytes + header->e_shoff);
  for (const Elf64_Shdr *table = sections; table < sections + header->e_shnum; table++) {
    if (table->sh_type != SHT_SYMTAB || table->sh_link >= header->e_shnum) continue;
    const Elf64_Shdr *names = sections + table->sh_link;
    if (!is_in_file(table, size) || !is_in_file(names, size)) continue;
    return (SymbolTable){bytes + table->sh_offset, table->sh_size / sizeof(Elf64_Sym), bytes + names->sh_offset,
                         names->sh_size};
  }
  return none;
}

static bool read_symbol(const Image *image, size_t index, NavvizSymbol *result) {
  const Elf64_Sym *symbol = (const Elf64_Sym *)image->symbols.entries + index;
  bool is_in_memory = symbol->st_shndx != SHN_UNDEF && ELF64_ST_TYPE(symbol->st_info) != STT_TLS;
  if (!is_in_memory || symbol->st_name >= image->symbols.names_size) return false;
  *result = (NavvizSymbol){image->symbols.names + symbol->st_name, image->slide + symbol->st_value, symbol->st_size};
  return true;
}

static const ImageFormat elf = {open_symbols, read_symbol, .has_sizes = true};

static int add_if_new(struct dl_phdr_info *info, size_t size, void *earlier_load_count) {
  (void)size;
  unsigned long long *counts = earlier_load_count;
  if (info->dlpi_adds == counts[0]) return 1;
  counts[1] = info->dlpi_adds;
  Image *image = NULL;
  for (const Elf64_Phdr *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum; segment++) {
    if (segment->p_type != PT_LOAD) continue;
    uintptr_t start = info->dlpi_addr + segment->p_vaddr;
    if (!image) {
      if (navviz_is_known_address(start)) return 0;
      // The executable has no name in this list.
      char *path = realpath(*info->dlpi_name ? info->dlpi_name : "/proc/self/exe", NULL);
      image = navviz_add_image(&elf, path, info->dlpi_addr, info->dlpi_addr);
      free(path);
    }
    navviz_add_segment(image, start, segment->p_memsz, segment->p_flags & PF_W);
  }
  return 0;
}

void navviz_add_loaded_images(void) {
  // How many images had ever been loaded at the last call, and how many have now.
  static unsigned long long load_counts[2];
  dl_iterate_phdr(add_if_new, load_counts);
  load_counts[0] = load_counts[1];
}
#endif
