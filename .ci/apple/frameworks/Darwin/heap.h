#pragma once
#include <darwin.h>
// What the heap reader uses of the allocator and the loader. A struct ends after its last member that is used.
#define RTLD_LAZY 1
#define RTLD_NEXT ((void *)-1)
#define RTLD_DEFAULT ((void *)-2)
void *dlsym(void *, const char *);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
unsigned long strlen(const char *);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
char *strstr(const char *, const char *);
char *strdup(const char *);
void *memmove(void *, const void *, size_t), *dlopen(const char *, int);
typedef struct { long signature; char opaque[56]; } pthread_mutex_t;
#define PTHREAD_MUTEX_INITIALIZER {0x32AAABA7, {0}}
int pthread_mutex_lock(pthread_mutex_t *), pthread_mutex_unlock(pthread_mutex_t *);
#define _SC_PAGESIZE 29
#define _SC_PHYS_PAGES 200
long sysconf(int);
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
const char *_dyld_get_image_name(uint32_t);
