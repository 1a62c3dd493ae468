// Each `@Test` expands to a call of `Test.__store`, which is how Swift Testing discovers it.
#define _GNU_SOURCE
#include "hooks.h"

#define STORE_SYMBOL "$s7Testing4TestV7__store_4into8asTypeAtSbACyYaYbc_SvSVtFZ"
#ifdef __APPLE__
#define SYMBOL_PREFIX "_"
#else
#define SYMBOL_PREFIX ""
#endif

typedef __attribute__((swiftcall)) bool Store(void *function, void *context, void *generator, const void *type);

static void (*wrapper)(void *);
static unsigned call_count;

void navviz_set_test_wrapper(void (*wrap)(void *)) { STORE(wrapper, wrap); }

bool navviz_can_wrap_tests(void (*store)(void)) {
  unsigned before = LOAD(call_count);
  store();
  return LOAD(call_count) != before && dlsym(RTLD_NEXT, STORE_SYMBOL) != NULL;
}

HOOK Store store_test __asm__(SYMBOL_PREFIX STORE_SYMBOL);

__attribute__((swiftcall)) bool store_test(void *function, void *context, void *generator, const void *type) {
  __atomic_add_fetch(&call_count, 1, __ATOMIC_RELAXED);
  Store *original = (Store *)dlsym(RTLD_NEXT, STORE_SYMBOL);
  if (!original || !original(function, context, generator, type)) return false;
  void (*wrap)(void *) = LOAD(wrapper);
  if (wrap) wrap(generator);
  return true;
}
