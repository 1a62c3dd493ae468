// Every function of the Swift runtime and of Swift Testing that navviz defines in their place, and what it learns from them.
//
// The definitions are hidden, so they catch only the calls of the image that links them. Each passes its call on.
#ifndef CNAVVIZ_RUNTIME_HOOKS_H
#define CNAVVIZ_RUNTIME_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What some code is about to do.
typedef enum __attribute__((enum_extensibility(closed))) : unsigned {
  NavvizAccessWeakLoad,
  NavvizAccessRead,
  NavvizAccessWrite,
  NavvizAccessAllocation,
} NavvizAccess;

// `is_of_interest` is asked once for each calling instruction. `report` then gets that instruction's accesses.
void navviz_set_access_listener(bool (*_Nonnull is_of_interest)(uintptr_t caller),
                                void (*_Nonnull report)(NavvizAccess access, uintptr_t address));
// Accesses are reported while there have been more starts than stops.
void navviz_start_listening(void);
void navviz_stop_listening(void);
// Runs `work`, and returns a bit for each kind of access that the hooks saw it make.
unsigned navviz_accesses_made_by(void (*_Nonnull work)(void));

// From now on, each new instance of a class is noted with this time.
void navviz_set_birth_time(uint32_t time);
// The latest time at which an instance can have been made, or zero if the hooks do not see its class's allocations.
// `is_exact` is false if another object has taken the instance's place in the table.
uint32_t navviz_birth_time(uintptr_t object, uintptr_t type, bool *_Nonnull is_exact);
// Keeps an address's place in the table, so that the time of any later instance there is exact.
void navviz_watch_births(uintptr_t object);

// `is_of_interest` is asked about each class. `report` then gets each of its new instances, zeroed and not yet initialised.
void navviz_set_instance_listener(bool (*_Nonnull is_of_interest)(uintptr_t type), void (*_Nonnull report)(void *_Nonnull object));
// Instances are reported while there have been more starts than stops.
void navviz_start_finding(void);
void navviz_stop_finding(void);
// Has every class asked about again.
void navviz_forget_classes(void);

// `wrap` gets the storage of each test that Swift Testing discovers from now on.
void navviz_set_test_wrapper(void (*_Nonnull wrap)(void *_Nonnull generator));
// Whether the hook sees the call of `Test.__store` that `store` makes.
bool navviz_can_wrap_tests(void (*_Nonnull store)(void));

// The number of strong references to an object, which the caller must hold.
size_t navviz_owner_count(const void *_Nonnull object);

#endif
