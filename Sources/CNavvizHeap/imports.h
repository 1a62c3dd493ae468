// How this target reaches the Swift and Objective-C runtimes.
//
// Xcode may link a C target as a framework of its own, which has neither runtime on its link line. So on Apple's
// platforms each symbol is looked up by name, once, and is null if the runtime lacks it.
#ifndef NAVVIZ_IMPORTS_H
#define NAVVIZ_IMPORTS_H

#include <dlfcn.h>

#if __APPLE__
#define IMPORTED(name)                                                 \
  ({                                                                   \
    static void *cached;                                               \
    void *found = __atomic_load_n(&cached, __ATOMIC_RELAXED);          \
    if (!found) found = dlsym(RTLD_DEFAULT, #name);                    \
    __atomic_store_n(&cached, found, __ATOMIC_RELAXED);                \
    (__typeof__(&name))found;                                          \
  })
#else
#define IMPORTED(name) ({ __typeof__(&name) found = &name; found; })
#endif

// Calls a function of a runtime, or gives `fallback` if there is none. The self-test then finds what no longer works.
#define CALL_OR(fallback, name, ...) (IMPORTED(name) ? IMPORTED(name)(__VA_ARGS__) : (fallback))

#endif
