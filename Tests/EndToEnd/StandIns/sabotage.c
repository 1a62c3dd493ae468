// Loaded with LD_PRELOAD, this breaks the mechanism that its build names, as another toolchain or system might.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#define ORIGINAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

#if BREAK_memory || BREAK_counts
long syscall(long number, ...) {
  va_list list;
  va_start(list, number);
  long words[6];
  for (int i = 0; i < 6; i++) words[i] = va_arg(list, long);
  va_end(list);
#if BREAK_memory
  if (number == SYS_process_vm_writev || number == SYS_write) return errno = EPERM, -1;
#endif
  long result = ORIGINAL(syscall)(number, words[0], words[1], words[2], words[3], words[4], words[5]);
  // An object's header is two words. Its strong count now reads two too high.
  bool is_header = number == SYS_process_vm_writev && result == 16;
  if (is_header) ((uint64_t *)((struct iovec *)words[3])->iov_base)[1] += 2ull << 33;
  return result;
}
#elif BREAK_fields
__attribute__((swiftcall)) intptr_t swift_reflectionMirror_recursiveChildOffset(uintptr_t type, intptr_t index) {
  return ORIGINAL(swift_reflectionMirror_recursiveChildOffset)(type, index) + 8;
}
#elif BREAK_closures
__attribute__((swiftcall)) uintptr_t swift_getTypeByMangledNameInEnvironment(void) { return 0; }
#elif BREAK_callStacks
uintptr_t _Unwind_GetGR(void) { return 0; }
#elif BREAK_heapIndex
extern void *__libc_malloc(size_t);
void *malloc(size_t size) { return __libc_malloc(size); }
#elif BREAK_tasks
const void *const _swift_concurrency_debug_asyncTaskMetadata = &_swift_concurrency_debug_asyncTaskMetadata;
#elif BREAK_taskStatus
const bool _swift_concurrency_debug_supportsPriorityEscalation = true;
#elif BREAK_dispatchBlocks
const char *dispatch_queue_get_label(void *queue) { return ORIGINAL(dispatch_queue_get_label)(queue); }
#elif BREAK_timers || BREAK_observers
// Changes the last letter of a class's name, which its descriptor has as an offset in its third field.
__attribute__((constructor)) static void rename_class(void) {
#if BREAK_timers
  int32_t *descriptor = dlsym(RTLD_DEFAULT, "$s10Foundation5TimerCMn");
#else
  int32_t *descriptor = dlsym(RTLD_DEFAULT, "$s20FoundationEssentials18NotificationCenterCMn");
  if (!descriptor) descriptor = dlsym(RTLD_DEFAULT, "$s10Foundation18NotificationCenterCMn");
#endif
  if (!descriptor) return;
  char *name = (char *)&descriptor[2] + descriptor[2], *last = name + strlen(name) - 1;
  mprotect((void *)((uintptr_t)last & ~(uintptr_t)4095), 4096, PROT_READ | PROT_WRITE | PROT_EXEC);
  *last = 'x';
}
#endif
