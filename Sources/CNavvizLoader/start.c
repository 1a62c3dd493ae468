// Starts the recorder in an app into which this library was loaded. A variable that loads it also reaches shells and
// compilers, which have no UIKit and are left alone.
#include <dlfcn.h>
#include <stdbool.h>

extern void navviz_recorder_did_load(void);

static bool has_uikit(void) {
#if defined(__ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__)
  return true;
#elif defined(__APPLE__)
  return false;
#else
  // This library comes first, so the app's calls to its shared stand-in go to the copy in here.
  return dlopen("libDynamicUIKit.so", RTLD_LAZY | RTLD_NOLOAD);
#endif
}

__attribute__((constructor)) static void start(void) {
  if (has_uikit()) navviz_recorder_did_load();
}
