#include "CNavvizRuntimeHooks.h"

#include <dlfcn.h>

// Weak, so that a runtime which is linked statically wins. The proof at start-up then finds that nothing is hooked.
#define HOOK __attribute__((weak, visibility("hidden")))
#define CALLER ((uintptr_t)__builtin_return_address(0))
#define LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_RELAXED)
#define STORE(variable, value) __atomic_store_n(&(variable), (value), __ATOMIC_RELAXED)

// Declares `original`, the runtime's own function of a name.
#define FIND_ORIGINAL(name)                \
  static __typeof__(name) *cached;         \
  __typeof__(name) *original = LOAD(cached); \
  if (!original) STORE(cached, original = (__typeof__(name) *)dlsym(RTLD_NEXT, #name))

// A runtime's function that is not hooked. Xcode may link this target as a framework that has no runtime on its link line.
#define LOOK_UP(name) ((__typeof__(name) *)dlsym(RTLD_DEFAULT, #name))

// Dates a new object, and reports it if it is an instance that is wanted.
void navviz_record_allocation(const uintptr_t *type, void *object, size_t size);
// Passes a new instance of a class to the listener, if that wants it. A size of zero means that it is zeroed already.
void navviz_report_instance(uintptr_t type, void *object, size_t size);
extern int navviz_finder_count;

// The metadata of a box or of a closure's context starts with a small number, and a class's with zero or a pointer.
static inline bool navviz_is_class(const uintptr_t *type) { return *type == 0 || *type > 0x7FF; }
