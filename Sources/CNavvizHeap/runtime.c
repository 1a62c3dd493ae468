#include "imports.h"
#include "platform.h"

#include <string.h>

#define SWIFT_CALL __attribute__((swiftcall))

extern SWIFT_CALL intptr_t swift_reflectionMirror_recursiveCount(uintptr_t type);
extern SWIFT_CALL intptr_t swift_reflectionMirror_recursiveChildOffset(uintptr_t type, intptr_t index);
extern SWIFT_CALL uintptr_t swift_getTypeByMangledNameInContext(uintptr_t name, size_t length, uintptr_t context,
                                                                uintptr_t arguments);
extern SWIFT_CALL uintptr_t swift_getTypeByMangledNameInEnvironment(uintptr_t name, size_t length,
                                                                    const void *environment, const void *arguments);
extern char *swift_demangle(const char *name, size_t length, char *buffer, size_t *size, uint32_t flags);

char *navviz_demangle(const char *symbol) { return CALL_OR(NULL, swift_demangle, symbol, strlen(symbol), NULL, NULL, 0); }

#if __APPLE__
extern const uintptr_t objc_debug_isa_class_mask;
extern const void *objc_initWeakOrNil(const void **location, const void *object);
extern void objc_destroyWeak(const void **location);

// Class metadata starts with an Objective-C class, three words longer, whose last word marks a Swift class.
enum { CLASS_PREFIX = 40 };

uintptr_t navviz_class_mask(void) {
  const uintptr_t *mask = IMPORTED(objc_debug_isa_class_mask);
  return mask ? *mask : 0;
}

uintptr_t navviz_mask_isa(uintptr_t word) { return navviz_apple_class(word, navviz_class_mask()); }
uintptr_t navviz_mask_reference(uintptr_t word) { return navviz_apple_reference(word); }
uintptr_t navviz_address_in(uintptr_t word) { return navviz_apple_address_in(word); }

static bool is_swift_class(uintptr_t metadata) {
  uintptr_t data = 0;
  return navviz_read(metadata + CLASS_PREFIX - sizeof data, &data, sizeof data) && data & 3;
}

bool navviz_is_root_or_foreign(uintptr_t superclass) { return superclass == 0 || navviz_is_in_image(superclass); }

// Key-value observing gives an object a subclass that is marked as Swift's, and has no descriptor.
uintptr_t navviz_declared_class(uintptr_t metadata) {
  uintptr_t start[2];
  for (int i = 0; i < 4 && navviz_read(metadata, start, sizeof start) && start[0] > 0x7FF; i++) {
    if (!is_swift_class(metadata) || navviz_class_descriptor(metadata)) break;
    metadata = start[1];
  }
  return metadata;
}

// For an Objective-C object, the marked word points to a weak reference.
uintptr_t navviz_unowned_target(uintptr_t word) {
  return !(word & 1) || navviz_read(word & ~(uintptr_t)1, &word, sizeof word) ? word : 0;
}

bool navviz_is_deallocating(const void *object) {
  const void *weak = NULL;
  bool is_refused = CALL_OR(NULL, objc_initWeakOrNil, &weak, object) == NULL;
  CALL_OR((void)0, objc_destroyWeak, &weak);
  return is_refused;
}
#else
extern bool swift_isDeallocating(const void *object);

enum { CLASS_PREFIX = 16 };

uintptr_t navviz_mask_isa(uintptr_t word) { return word; }
uintptr_t navviz_mask_reference(uintptr_t word) { return word & 0x00fffffffffffff8; }
uintptr_t navviz_address_in(uintptr_t word) { return navviz_mask_reference(word); }
static bool is_swift_class(uintptr_t metadata) { return metadata != 0; }
bool navviz_is_root_or_foreign(uintptr_t superclass) { return superclass == 0; }
uintptr_t navviz_declared_class(uintptr_t metadata) { return metadata; }
uintptr_t navviz_unowned_target(uintptr_t word) { return word; }
bool navviz_is_deallocating(const void *object) { return swift_isDeallocating(object); }
#endif

// The members of `TargetClassMetadata` that follow the prefix.
typedef struct {
  uint32_t flags, instance_address_point, instance_size;
  uint16_t instance_align_mask, reserved;
  uint32_t class_size, class_address_point;
  uintptr_t description;
} ClassMetadata;

size_t navviz_instance_size(uintptr_t metadata) {
  return ((const ClassMetadata *)(metadata + CLASS_PREFIX))->instance_size;
}

uintptr_t navviz_class_descriptor(uintptr_t metadata) {
  uintptr_t descriptor = 0;
  if (!is_swift_class(metadata)) return 0;
  uintptr_t address = metadata + CLASS_PREFIX + offsetof(ClassMetadata, description);
  return navviz_read(address, &descriptor, sizeof descriptor) ? descriptor : 0;
}

intptr_t navviz_field_count(uintptr_t metadata) { return CALL_OR(0, swift_reflectionMirror_recursiveCount, metadata); }

intptr_t navviz_field_offset(uintptr_t metadata, intptr_t index) {
  return CALL_OR(0, swift_reflectionMirror_recursiveChildOffset, metadata, index);
}

uintptr_t navviz_type_in_context(uintptr_t name, size_t length, uintptr_t descriptor, uintptr_t arguments) {
  return CALL_OR(0, swift_getTypeByMangledNameInContext, name, length, descriptor, arguments);
}

uintptr_t navviz_type_in_environment(uintptr_t name, size_t length, const void *environment,
                                     const uintptr_t *arguments) {
  return CALL_OR(0, swift_getTypeByMangledNameInEnvironment, name, length, environment, arguments);
}

typedef struct {
  void *value_witnesses[8];
  size_t size, stride;
  uint32_t flags, extra_inhabitants;
  SWIFT_CALL unsigned (*get_tag)(const void *value, uintptr_t type);
  SWIFT_CALL void (*project)(void *value, uintptr_t type);
} EnumWitnesses;

unsigned navviz_project_enum(uintptr_t metadata, void *value, unsigned payloadCases) {
  const EnumWitnesses *witnesses = ((const EnumWitnesses *const *)metadata)[-1];
  unsigned tag = witnesses->get_tag(value, metadata);
  if (tag < payloadCases) witnesses->project(value, metadata);
  return tag;
}

// The runtime's record of an access to a property, which it links to the thread's other open ones.
typedef struct {
  const void *pointer, *caller;
  uintptr_t next_and_action;
} Access;

extern void swift_beginAccess(void *pointer, Access *record, uintptr_t flags, void *caller);
extern void swift_endAccess(Access *record);

bool navviz_has_open_access(void) {
  enum { TRACKED_READ = 0x20 };
  char unused = 0;
  Access record = {0};
  CALL_OR((void)0, swift_beginAccess, &unused, &record, TRACKED_READ, NULL);
  bool has_next = record.next_and_action > 1;
  CALL_OR((void)0, swift_endAccess, &record);
  return has_next;
}
