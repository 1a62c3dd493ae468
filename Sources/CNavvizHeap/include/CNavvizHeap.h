#ifndef CNAVVIZHEAP_H
#define CNAVVIZHEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/uio.h>

// MARK: Memory

// Copies memory through the kernel, so that an address which another thread has just freed is an error, not a crash.
bool navviz_read(uintptr_t address, void *_Nonnull buffer, size_t length);
bool navviz_read_regions(const struct iovec *_Nonnull regions, size_t count, char *_Nonnull buffer, size_t total);
// False if the kernel refuses every way to copy memory.
bool navviz_can_read(void);

// Counts and sums the first words of some elements, up to one that is not among the sorted words. It is here because
// tests are built without optimisation, which costs a loop in C far less than one in Swift.
typedef struct {
  size_t count;
  uintptr_t sum;
} NavvizRun;
NavvizRun navviz_leading_run(const void *_Nonnull elements, size_t stride, size_t count,
                             const uintptr_t *_Nonnull sorted, size_t sortedCount);

// MARK: Snapshots

// The copies of the objects that one walk has read.
typedef struct NavvizSnapshot NavvizSnapshot;

NavvizSnapshot *_Nullable navviz_snapshot_create(void);
void navviz_snapshot_destroy(NavvizSnapshot *_Nullable snapshot);
// Takes objects from another snapshot where it can, until this is called again. That one must have just been reread.
void navviz_snapshot_set_source(NavvizSnapshot *_Nullable snapshot, const NavvizSnapshot *_Nullable source);
// Has whole pages read and kept from now on. That pays in one walk of many objects.
void navviz_snapshot_cache_pages(NavvizSnapshot *_Nullable snapshot);
// Returns a word near the start of an object, or zero. Most objects are small, so the same read serves `add` too.
uintptr_t navviz_snapshot_peek(NavvizSnapshot *_Nullable snapshot, uintptr_t address, size_t offset);
// Copies an object and returns the copy, which lives as long as the snapshot. Its type and the bytes from `start` on
// are watched.
const void *_Nullable navviz_snapshot_add(NavvizSnapshot *_Nullable snapshot, uintptr_t address, size_t start,
                                          size_t length);
size_t navviz_snapshot_count(const NavvizSnapshot *_Nullable snapshot);
// Frees some copies, or all. They are no longer watched.
void navviz_snapshot_forget(NavvizSnapshot *_Nullable snapshot, size_t first, size_t end);
void navviz_snapshot_clear(NavvizSnapshot *_Nullable snapshot);
// Brings each copy whose watched bytes have changed up to date. Its snapshot is outdated from then on.
void navviz_snapshots_reread(NavvizSnapshot *_Nullable const *_Nonnull snapshots, size_t count);
void navviz_snapshot_invalidate(NavvizSnapshot *_Nullable snapshot);
bool navviz_snapshot_is_outdated(const NavvizSnapshot *_Nullable snapshot);

// MARK: Images and symbols

// A loaded executable or library.
typedef struct {
  const char *_Nullable path;
  // What to subtract from an address to get one that a symbolizer understands.
  uintptr_t base;
} NavvizImage;

bool navviz_is_in_image(uintptr_t address);
// Makes a library known that the system's loader has not mapped.
void navviz_add_mach_o_image(uintptr_t header, const char *_Nonnull path);
// The path is null for an address that lies in no image.
NavvizImage navviz_image_at(uintptr_t address);
// The mangled name of the function or variable at an address, local ones included. Null in a stripped image.
const char *_Nullable navviz_symbol_at(uintptr_t address);
// A name in the source's words, which the caller frees. Null for a symbol that is not Swift's.
char *_Nullable navviz_demangle(const char *_Nonnull symbol);

typedef struct {
  const char *_Nonnull name;
  uintptr_t address;
  // Where the symbol table has no sizes, the room up to the next symbol or to the end of the section.
  size_t size;
} NavvizSymbol;

// Each of these fills in as many results as fit, and returns how many there are.
// An address in each loaded image.
size_t navviz_list_images(uintptr_t *_Nonnull addresses, size_t capacity);
// The symbols that start and end as given, in the image at an address.
size_t navviz_find_symbols(uintptr_t image, const char *_Nonnull prefix, const char *_Nonnull suffix,
                           NavvizSymbol *_Nonnull symbols, size_t capacity);

// MARK: The whole heap

typedef struct {
  uintptr_t start;
  size_t size;
} NavvizBlock;

// The blocks that were in use at one time, and the words in them that point to a block.
typedef struct NavvizHeapIndex NavvizHeapIndex;

// Null under an allocator whose blocks cannot be listed. The variables of libdispatch count as blocks, and the words
// that hold a task's type count as pointers.
NavvizHeapIndex *_Nullable navviz_heap_index_create(void);
void navviz_heap_index_destroy(NavvizHeapIndex *_Nullable index);
// False if some blocks were left out.
bool navviz_heap_index_is_complete(const NavvizHeapIndex *_Nonnull index);
size_t navviz_heap_index_block_count(const NavvizHeapIndex *_Nonnull index);
// The block around an address. Its size is zero if there is none.
NavvizBlock navviz_heap_index_block(const NavvizHeapIndex *_Nonnull index, uintptr_t address);
// Fills in the addresses of the words that pointed to `target`, up to the capacity, and returns their number.
size_t navviz_heap_index_pointers(const NavvizHeapIndex *_Nonnull index, uintptr_t target,
                                  uintptr_t *_Nonnull locations, size_t capacity);

// Fills in the addresses of the heap's instances of some types, and returns their number. `is_complete` is false if any
// may be missing.
size_t navviz_list_instances(const uintptr_t *_Nonnull types, size_t type_count, uintptr_t *_Nonnull addresses,
                             size_t capacity, bool *_Nonnull is_complete);

// MARK: Objects

typedef struct {
  // False once `deinit` has begun, and for memory that is no object.
  bool is_alive;
  // Zero if it is not known, as for an object that is never freed.
  size_t strong;
  bool has_unowned_references;
  // What a weak reference to the object holds, or zero if none was ever made.
  uintptr_t side_table;
} NavvizCounts;

// Reads the counts of a Swift object, and changes none.
NavvizCounts navviz_counts(uintptr_t object, bool isClassInstance);
// Whether a class that is written in Swift descends from one that is written in Objective-C.
bool navviz_has_foreign_base(uintptr_t metadata);

typedef enum __attribute__((enum_extensibility(closed))) {
  NavvizForeignKindOther,
  NavvizForeignKindBlock,
  NavvizForeignKindTimer,
  NavvizForeignKindObserver,
} NavvizForeignKind;

// What a heap block is that is no Swift object, from its first word.
NavvizForeignKind navviz_foreign_kind(uintptr_t word);
// The class of a C closure on the heap, and of a timer that is written in Objective-C. Zero where there is none.
uintptr_t navviz_block_type(void);
uintptr_t navviz_foreign_timer_type(void);
bool navviz_is_in_dispatch(uintptr_t address);
// The first word of a task, and of a slab of its frames. Zero if the runtime does not say.
uintptr_t navviz_task_type(void);
uintptr_t navviz_task_slab_type(void);
bool navviz_has_priority_escalation(void);

// MARK: Call stacks

typedef struct {
  // An address within the call that the frame is making.
  uintptr_t instruction;
  // What Swift's register for `self` held when the frame's function was called. It means nothing unless that is a method.
  uintptr_t receiver;
} NavvizFrame;

// Fills in the frames of the calling thread, innermost first, and returns their number.
size_t navviz_call_stack(NavvizFrame *_Nonnull frames, size_t capacity);

// MARK: The Swift runtime

// The metadata that an object's first word names, and the address that a reference holds, without their tag bits.
uintptr_t navviz_mask_isa(uintptr_t word);
uintptr_t navviz_mask_reference(uintptr_t word);
// The address in a word of unknown type, which may be an enum.
uintptr_t navviz_address_in(uintptr_t word);

// The address that an `unowned` reference stands for.
uintptr_t navviz_unowned_target(uintptr_t word);
bool navviz_is_deallocating(const void *_Nonnull object);

// Steps from a class that was made at run time to the one in the source. Any other address is returned as it is.
uintptr_t navviz_declared_class(uintptr_t metadata);
// The descriptor is zero for a class written in Objective-C.
uintptr_t navviz_class_descriptor(uintptr_t metadata);
// Whether a superclass that has no descriptor is as it should be: absent, or written in Objective-C.
bool navviz_is_root_or_foreign(uintptr_t superclass);

// The size of a Swift class's instances, without any elements that follow their fields.
size_t navviz_instance_size(uintptr_t metadata);
intptr_t navviz_field_count(uintptr_t metadata);
intptr_t navviz_field_offset(uintptr_t metadata, intptr_t index);
uintptr_t navviz_type_in_context(uintptr_t name, size_t length, uintptr_t descriptor, uintptr_t arguments);
uintptr_t navviz_type_in_environment(uintptr_t name, size_t length, const void *_Nonnull environment,
                                     const uintptr_t *_Nonnull arguments);

// Returns an enum's case, and leaves its payload in `value`, which must be a scratch copy.
unsigned navviz_project_enum(uintptr_t metadata, void *_Nonnull value, unsigned payloadCases);

// Whether this thread is in the middle of reading or changing a property.
bool navviz_has_open_access(void);

// MARK: Words as Apple's platforms read them

uintptr_t navviz_apple_class(uintptr_t isa, uintptr_t class_mask);
uintptr_t navviz_apple_address_in(uintptr_t word);
// Zero for a tagged pointer, which is no address.
uintptr_t navviz_apple_reference(uintptr_t word);
NavvizCounts navviz_apple_counts(uintptr_t object, uintptr_t isa, uintptr_t class_mask);
// `status` is the first word of a task's `ActiveTaskStatus`.
bool navviz_is_task_running(uint64_t status, bool has_priority_escalation);

#endif
