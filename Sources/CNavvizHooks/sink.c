#include "CNavvizHooks.h"

__attribute__((weak, visibility("default"))) NavvizHookSink navviz_hook_sink = NULL;
