// Tells what a heap block is, and how many references it has, without calling into it.
#define _GNU_SOURCE
#include "imports.h"
#include "platform.h"

// MARK: Reference counts

// The fields of `InlineRefCountBits`, in the runtime's RefCount.h.
#define UNOWNED_REF_COUNT(bits) ((bits) >> 1 & 0x7FFFFFFF)
#define IS_DEINITING(bits) ((bits) >> 32 & 1)
#define STRONG_EXTRA_REF_COUNT(bits) ((bits) >> 33 & 0x3FFFFFFF)
#define USES_SLOW_RC(bits) ((bits) >> 63)
#define IS_IMMORTAL(bits) (USES_SLOW_RC(bits) && (uint32_t)(bits) == UINT32_MAX)
#define SIDE_TABLE(bits) (((bits) & 0x3FFFFFFFFFFFFFFF) << 3)

typedef struct {
  uintptr_t metadata;
  uint64_t ref_counts;
} HeapObject;

typedef struct {
  uintptr_t object, padding;
  uint64_t ref_counts;
} HeapObjectSideTableEntry;

static NavvizCounts native_counts(uintptr_t object, uint64_t bits) {
  NavvizCounts counts = {0};
  if (USES_SLOW_RC(bits) && !IS_IMMORTAL(bits)) {
    HeapObjectSideTableEntry entry;
    if (!navviz_read(SIDE_TABLE(bits), &entry, sizeof entry) || entry.object != object) return counts;
    counts.side_table = SIDE_TABLE(bits);
    bits = entry.ref_counts;
  }
  if (IS_IMMORTAL(bits)) return (NavvizCounts){.is_alive = true};
  // The strong references together count as one unowned reference.
  counts.is_alive = !IS_DEINITING(bits) && UNOWNED_REF_COUNT(bits) > 0;
  counts.strong = counts.is_alive ? STRONG_EXTRA_REF_COUNT(bits) + 1 : 0;
  counts.has_unowned_references = UNOWNED_REF_COUNT(bits) > 1;
  return counts;
}

#if __APPLE__
extern const void *objc_lookUpClass(const char *name);

bool navviz_has_foreign_base(uintptr_t metadata) {
  enum { CLASS_FLAGS = 40, USES_SWIFT_REFCOUNTING = 2 };
  uint32_t flags = 0;
  return !navviz_read(metadata + CLASS_FLAGS, &flags, sizeof flags) || !(flags & USES_SWIFT_REFCOUNTING);
}

static const void *foundation_class(const char *name) { return CALL_OR(NULL, objc_lookUpClass, name); }
#else
bool navviz_has_foreign_base(uintptr_t metadata) {
  (void)metadata;
  return false;
}

// Here Foundation's timers and observers are Swift objects.
static const void *foundation_class(const char *name) {
  (void)name;
  return NULL;
}
#endif

NavvizCounts navviz_counts(uintptr_t object, bool isClassInstance) {
  HeapObject header;
  if (!navviz_read(object, &header, sizeof header)) return (NavvizCounts){0};
#if __APPLE__
  if (isClassInstance && navviz_has_foreign_base(navviz_declared_class(navviz_mask_isa(header.metadata)))) {
    return navviz_apple_counts(object, header.metadata, navviz_class_mask());
  }
#else
  (void)isClassInstance;
#endif
  return native_counts(object, header.ref_counts);
}

// MARK: Kinds of block

uintptr_t navviz_block_type(void) {
  static const void *type;
  if (!type) type = dlsym(RTLD_DEFAULT, "_NSConcreteMallocBlock");
  return (uintptr_t)type;
}

uintptr_t navviz_foreign_timer_type(void) {
  static const void *type;
  if (!type) type = foundation_class("__NSCFTimer");
  return (uintptr_t)type;
}

static uintptr_t foreign_observer_type(void) {
  static const void *type;
  if (!type) type = foundation_class("__NSObserver");
  return (uintptr_t)type;
}

NavvizForeignKind navviz_foreign_kind(uintptr_t word) {
  uintptr_t type = navviz_mask_isa(word);
  if (type == 0) return NavvizForeignKindOther;
  if (type == navviz_block_type()) return NavvizForeignKindBlock;
  if (type == navviz_foreign_timer_type()) return NavvizForeignKindTimer;
  return type == foreign_observer_type() ? NavvizForeignKindObserver : NavvizForeignKindOther;
}

uintptr_t navviz_dispatch_image(void) {
  static uintptr_t address;
  if (address) return address;
  uintptr_t function = (uintptr_t)dlsym(RTLD_DEFAULT, "dispatch_queue_get_label");
  bool is_apart = navviz_image_at(function).base != navviz_image_at((uintptr_t)navviz_dispatch_image).base;
  address = is_apart ? function : 0;
  return address;
}

bool navviz_is_in_dispatch(uintptr_t address) {
  uintptr_t dispatch = navviz_dispatch_image();
  NavvizImage image = navviz_image_at(address);
  return dispatch && image.path && image.base == navviz_image_at(dispatch).base;
}

// The runtime exports these variables for debuggers.
static uintptr_t debug_variable(const char *name) {
  const uintptr_t *variable = dlsym(RTLD_DEFAULT, name);
  return variable ? *variable : 0;
}

uintptr_t navviz_task_type(void) { return debug_variable("_swift_concurrency_debug_asyncTaskMetadata"); }

uintptr_t navviz_task_slab_type(void) { return debug_variable("_swift_concurrency_debug_asyncTaskSlabMetadata"); }

bool navviz_has_priority_escalation(void) {
  const bool *variable = dlsym(RTLD_DEFAULT, "_swift_concurrency_debug_supportsPriorityEscalation");
  return variable && *variable;
}
