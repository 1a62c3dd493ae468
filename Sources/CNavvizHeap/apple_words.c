// What the bits of a word mean on Apple's platforms. These functions read no memory, so every platform tests them.
#include "CNavvizHeap.h"

uintptr_t navviz_apple_class(uintptr_t isa, uintptr_t class_mask) { return isa & 1 ? isa & class_mask : isa; }

// An enum keeps its case in the top bits, also in the one that marks a tagged pointer.
uintptr_t navviz_apple_address_in(uintptr_t word) { return word & 0x00007FFFFFFFFFF8; }

uintptr_t navviz_apple_reference(uintptr_t word) {
  bool is_tagged_pointer = word >> 63 || word & 1;
  return is_tagged_pointer ? 0 : navviz_apple_address_in(word);
}

// The count is `extra_rc`, in the top bits of the first word (objc4's isa.h). The bit below says that a table has more.
NavvizCounts navviz_apple_counts(uintptr_t object, uintptr_t isa, uintptr_t class_mask) {
  bool has_count = isa & 1;
  int shift = class_mask >> 36 ? 56 : 45;
  bool is_exact = has_count && !(isa >> (shift - 1) & 1);
  size_t strong = is_exact ? isa >> shift : 0;
  // Weak and unowned references to such an object are not counted in it.
  return (NavvizCounts){!is_exact || strong > 0, strong, true, object};
}

// With priority escalation, `ActiveTaskStatus` has no flag for this. The lock after its flags has a thread for an owner.
bool navviz_is_task_running(uint64_t status, bool has_priority_escalation) {
  enum { IS_RUNNING = 0x800 };
  const uint32_t owner_bits = 0xFFFFFFFC;
  return has_priority_escalation ? status >> 32 & owner_bits : status & IS_RUNNING;
}
