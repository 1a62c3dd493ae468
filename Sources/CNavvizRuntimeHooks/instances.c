// Finds the instances of some classes as they are allocated.
#define _GNU_SOURCE
#include "hooks.h"

#include <string.h>

enum { CLASS_SLOTS = 1 << 14, OBJECT_HEADER_SIZE = 16 };

int navviz_finder_count;
static bool (*class_test)(uintptr_t);
static void (*listener)(void *);
// A class, with its lowest bit set if it is of interest.
static uintptr_t known_classes[CLASS_SLOTS];
static __thread bool is_in_listener;

void navviz_report_instance(uintptr_t type, void *object, size_t size) {
  uintptr_t *slot = &known_classes[(type >> 3) % CLASS_SLOTS];
  uintptr_t known = LOAD(*slot);
  if (known == type || is_in_listener || !listener) return;
  is_in_listener = true;
  if ((known & ~(uintptr_t)1) != type) STORE(*slot, known = type | class_test(type));
  if (known & 1) {
    // The recorder reads the object before its initializer has run, and must not take leftovers for references.
    if (size > OBJECT_HEADER_SIZE) memset((char *)object + OBJECT_HEADER_SIZE, 0, size - OBJECT_HEADER_SIZE);
    listener(object);
  }
  is_in_listener = false;
}

void navviz_forget_classes(void) {
  for (size_t i = 0; i < CLASS_SLOTS; i++) STORE(known_classes[i], 0);
}

#ifdef __APPLE__
// A host app is another image, which a definition in the test bundle does not reach. So this uses the pointer through
// which Apple's runtime allocates. Setting that pointer crashes the runtime on Linux.
static void *(*allocate_swift_object)(const uintptr_t *, size_t, size_t);
static void *(*allocate_objc_object)(const uintptr_t *, void *, void *);

static void *allocate(const uintptr_t *type, size_t size, size_t alignment_mask) {
  void *object = allocate_swift_object(type, size, alignment_mask);
  navviz_record_allocation(type, object, size);
  return object;
}

// Objective-C allocates the subclasses of `NSObject`. A class that is written in Swift has a low bit of its data set.
static void *allocate_with_zone(const uintptr_t *type, void *selector, void *zone) {
  enum { DATA_WORD = 4, IS_SWIFT = 3 };
  void *object = allocate_objc_object(type, selector, zone);
  if (object && type[DATA_WORD] & IS_SWIFT) navviz_record_allocation(type, object, 0);
  return object;
}

extern void *objc_getClass(const char *name), *sel_registerName(const char *name);
extern void *class_getClassMethod(void *type, void *selector), *method_getImplementation(void *method);
extern void *method_setImplementation(void *method, void *implementation);

static void hook_allocators(void) {
  __typeof__(allocate_swift_object) *pointer = dlsym(RTLD_DEFAULT, "_swift_allocObject");
  if (pointer) {
    allocate_swift_object = *pointer;
    __atomic_store_n(pointer, allocate, __ATOMIC_RELEASE);
  }
  void *root = LOOK_UP(objc_getClass)("NSObject");
  void *method = LOOK_UP(class_getClassMethod)(root, LOOK_UP(sel_registerName)("allocWithZone:"));
  allocate_objc_object = LOOK_UP(method_getImplementation)(method);
  LOOK_UP(method_setImplementation)(method, allocate_with_zone);
}
#else
static void hook_allocators(void) {}
#endif

void navviz_set_instance_listener(bool (*is_of_interest)(uintptr_t), void (*report)(void *)) {
  class_test = is_of_interest;
  listener = report;
  hook_allocators();
}

void navviz_start_finding(void) { __atomic_add_fetch(&navviz_finder_count, 1, __ATOMIC_RELEASE); }
void navviz_stop_finding(void) { __atomic_sub_fetch(&navviz_finder_count, 1, __ATOMIC_RELEASE); }
