#define _GNU_SOURCE
#include "hooks.h"

// MARK: Accesses

enum { CALLER_SLOTS = 1 << 15, CALLER_PROBES = 8, MODIFY_FLAG = 1 };

static bool (*caller_test)(uintptr_t);
static void (*listener)(NavvizAccess, uintptr_t);
static int listener_count;
// A calling instruction, shifted left by one bit that says whether it is of interest.
static uintptr_t known_callers[CALLER_SLOTS];
static __thread bool is_in_listener;
static __thread unsigned *accesses_seen;

void navviz_set_access_listener(bool (*is_of_interest)(uintptr_t), void (*report)(NavvizAccess, uintptr_t)) {
  caller_test = is_of_interest;
  __atomic_store_n(&listener, report, __ATOMIC_RELEASE);
}

void navviz_start_listening(void) { __atomic_add_fetch(&listener_count, 1, __ATOMIC_RELAXED); }
void navviz_stop_listening(void) { __atomic_sub_fetch(&listener_count, 1, __ATOMIC_RELAXED); }

unsigned navviz_accesses_made_by(void (*work)(void)) {
  unsigned seen = 0;
  accesses_seen = &seen;
  navviz_start_listening();
  work();
  navviz_stop_listening();
  accesses_seen = NULL;
  return seen;
}

// Asking about a caller takes a symbol's name apart, so two busy callers must not keep taking each other's slot.
static bool is_caller_of_interest(uintptr_t caller) {
  uintptr_t *slot = NULL;
  for (size_t step = 0; step < CALLER_PROBES; step++) {
    slot = &known_callers[(caller + step) % CALLER_SLOTS];
    uintptr_t known = LOAD(*slot);
    if (known >> 1 == caller) return known & 1;
    if (!known) break;
  }
  bool answer = caller_test(caller);
  STORE(*slot, caller << 1 | answer);
  return answer;
}

static void report_access(NavvizAccess access, uintptr_t caller, const void *address) {
  if (accesses_seen) *accesses_seen |= 1u << access;
  if (accesses_seen || is_in_listener || !__atomic_load_n(&listener, __ATOMIC_ACQUIRE)) return;
  is_in_listener = true;
  if (is_caller_of_interest(caller)) listener(access, (uintptr_t)address);
  is_in_listener = false;
}

HOOK void *swift_weakLoadStrong(void *reference) {
  FIND_ORIGINAL(swift_weakLoadStrong);
  if (LOAD(listener_count)) report_access(NavvizAccessWeakLoad, CALLER, reference);
  return original(reference);
}

#ifdef __APPLE__
HOOK void *swift_unknownObjectWeakLoadStrong(void *reference) {
  FIND_ORIGINAL(swift_unknownObjectWeakLoadStrong);
  if (LOAD(listener_count)) report_access(NavvizAccessWeakLoad, CALLER, reference);
  return original(reference);
}
#endif

// Compiled code calls this before it uses a class's property, a static or a captured variable.
HOOK void swift_beginAccess(void *variable, void *scratch, uintptr_t flags, void *instruction) {
  FIND_ORIGINAL(swift_beginAccess);
  if (LOAD(listener_count)) report_access(flags & MODIFY_FLAG ? NavvizAccessWrite : NavvizAccessRead, CALLER, variable);
  original(variable, scratch, flags, instruction ? instruction : (void *)CALLER);
}

// MARK: Births

enum { BIRTH_SLOTS = 1 << 16, TYPE_SLOTS = 1 << 12 };

static uint32_t now;
// An object's slot follows from its address. `tag` is the rest of that address.
struct birth {
  uint32_t tag, time;
};
static struct birth births[BIRTH_SLOTS];
// Only a watched address is written here, so that the app's other objects cannot take its slot.
static struct birth watched[BIRTH_SLOTS];
static uintptr_t types_seen[TYPE_SLOTS];

static size_t birth_slot(uintptr_t object) { return (object >> 4) % BIRTH_SLOTS; }
static uint32_t birth_tag(uintptr_t object) { return (uint32_t)((object >> 4) / BIRTH_SLOTS); }

// The slot that has a type, or else a free one. NULL if the table is full there.
static uintptr_t *type_slot(uintptr_t type) {
  for (size_t step = 0; step < 16; step++) {
    uintptr_t *slot = &types_seen[((type >> 3) + step) % TYPE_SLOTS];
    if (LOAD(*slot) == type || !LOAD(*slot)) return slot;
  }
  return NULL;
}

void navviz_set_birth_time(uint32_t time) { STORE(now, time); }

uint32_t navviz_birth_time(uintptr_t object, uintptr_t type, bool *is_exact) {
  uintptr_t *slot = type_slot(type);
  struct birth *birth = &watched[birth_slot(object)];
  if (LOAD(birth->tag) != birth_tag(object) || !LOAD(birth->time)) birth = &births[birth_slot(object)];
  *is_exact = LOAD(birth->tag) == birth_tag(object);
  return slot && LOAD(*slot) == type ? LOAD(birth->time) : 0;
}

void navviz_watch_births(uintptr_t object) {
  struct birth *last = &births[birth_slot(object)], *birth = &watched[birth_slot(object)];
  if (LOAD(birth->tag) == birth_tag(object)) return;
  STORE(birth->time, LOAD(last->tag) == birth_tag(object) ? LOAD(last->time) : 0);
  STORE(birth->tag, birth_tag(object));
}

static void note_birth(const uintptr_t *type, void *object, uint32_t time) {
  size_t index = birth_slot((uintptr_t)object);
  uint32_t tag = birth_tag((uintptr_t)object);
  STORE(births[index].tag, tag);
  STORE(births[index].time, time);
  if (LOAD(watched[index].tag) == tag) STORE(watched[index].time, time);
  uintptr_t *slot = type_slot((uintptr_t)type);
  if (slot && !LOAD(*slot)) STORE(*slot, (uintptr_t)type);
}

void navviz_record_allocation(const uintptr_t *type, void *object, size_t size) {
  uint32_t time = LOAD(now);
  if (time && navviz_is_class(type)) note_birth(type, object, time);
  if (LOAD(navviz_finder_count) && navviz_is_class(type)) navviz_report_instance((uintptr_t)type, object, size);
}

HOOK void *swift_allocObject(const uintptr_t *type, size_t size, size_t alignment_mask);
static __typeof__(swift_allocObject) *original_allocator;

__attribute__((noinline)) static void *allocate_and_record(const uintptr_t *type, size_t size, size_t alignment_mask,
                                                           uintptr_t caller) {
  __typeof__(swift_allocObject) *original = LOAD(original_allocator);
  if (!original) STORE(original_allocator, original = dlsym(RTLD_NEXT, "swift_allocObject"));
  if (LOAD(listener_count)) report_access(NavvizAccessAllocation, caller, NULL);
  void *object = original(type, size, alignment_mask);
#ifndef __APPLE__
  navviz_record_allocation(type, object, size);
#endif
  return object;
}

// With no recording this is one test and a jump.
HOOK void *swift_allocObject(const uintptr_t *type, size_t size, size_t alignment_mask) {
  __typeof__(swift_allocObject) *original = LOAD(original_allocator);
  bool is_recording = LOAD(listener_count) | LOAD(now) | LOAD(navviz_finder_count);
  if (__builtin_expect(original && !is_recording, 1)) return original(type, size, alignment_mask);
  return allocate_and_record(type, size, alignment_mask, CALLER);
}

// MARK: Counts

#ifdef __APPLE__
extern long CFGetRetainCount(const void *object);

size_t navviz_owner_count(const void *object) {
  static __typeof__(CFGetRetainCount) *cached;
  if (!LOAD(cached)) STORE(cached, LOOK_UP(CFGetRetainCount));
  return LOAD(cached) ? (size_t)LOAD(cached)(object) : 0;
}
#else
extern size_t swift_retainCount(const void *object);
size_t navviz_owner_count(const void *object) { return swift_retainCount(object); }
#endif
