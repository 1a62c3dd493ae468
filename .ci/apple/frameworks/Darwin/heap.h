#pragma once
#include <darwin.h>
// What the heap reader uses of the allocator, the loader and Mach-O. A struct ends after its last member that is used.
#define RTLD_NEXT ((void *)-1)
#define RTLD_DEFAULT ((void *)-2)
void *dlsym(void *, const char *);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
unsigned long strlen(const char *);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
char *strstr(const char *, const char *);
int fnmatch(const char *, const char *, int);

#define PROT_READ 1
#define PROT_WRITE 2
#define MAP_PRIVATE 2
#define MAP_ANON 0x1000
#define MAP_FAILED ((void *)-1)
void *mmap(void *, size_t, int, int, int, long long);
int munmap(void *, size_t);

typedef int kern_return_t;
typedef unsigned task_t;
typedef struct { vm_address_t address; vm_size_t size; } vm_range_t;
typedef kern_return_t memory_reader_t(task_t, vm_address_t, vm_size_t, void **);
typedef void vm_range_recorder_t(task_t, void *, unsigned, vm_range_t *, unsigned);
typedef struct _malloc_zone_t { void *earlier_members[12]; struct malloc_introspection_t *introspect; } malloc_zone_t;
typedef struct malloc_introspection_t {
  kern_return_t (*enumerator)(task_t, void *, unsigned, vm_address_t, memory_reader_t, vm_range_recorder_t);
  void *earlier_members[4];
  void (*force_lock)(malloc_zone_t *), (*force_unlock)(malloc_zone_t *);
} malloc_introspection_t;
#define MALLOC_PTR_IN_USE_RANGE_TYPE 1
kern_return_t malloc_get_all_zones(task_t, memory_reader_t, vm_address_t **, unsigned *);

struct mach_header;
uint32_t _dyld_image_count(void);
const struct mach_header *_dyld_get_image_header(uint32_t);
struct mach_header_64 { uint32_t magic; int cputype, cpusubtype; uint32_t filetype, ncmds, sizeofcmds, flags, reserved; };
struct load_command { uint32_t cmd, cmdsize; };
struct segment_command_64 {
  uint32_t cmd, cmdsize;
  char segname[16];
  uint64_t vmaddr, vmsize, fileoff, filesize;
  int maxprot, initprot;
};
struct symtab_command { uint32_t cmd, cmdsize, symoff, nsyms, stroff, strsize; };
struct nlist_64 { union { uint32_t n_strx; } n_un; uint8_t n_type, n_sect; uint16_t n_desc; uint64_t n_value; };
#define MH_MAGIC_64 0xfeedfacf
#define LC_SYMTAB 0x2
#define LC_SEGMENT_64 0x19
#define SEG_TEXT "__TEXT"
#define SEG_LINKEDIT "__LINKEDIT"
#define VM_PROT_WRITE 2
#define N_STAB 0xe0
#define N_TYPE 0x0e
#define N_SECT 0xe
