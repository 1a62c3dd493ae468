#include "CViewer.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char html[] = {
#embed "Page/viewer.html" suffix(, 0)
};

static const unsigned char style[] = {
#embed "Page/viewer.css" suffix(, 0)
};

// The scripts share one scope, and run in this order.
static const unsigned char script[] = {
#embed "Page/state.js" suffix(,)
#embed "Page/stage.js" suffix(,)
#embed "Page/source.js" suffix(,)
#embed "Page/findings.js" suffix(,)
#embed "Page/overview.js" suffix(,)
#embed "Page/details.js" suffix(,)
#embed "Page/rows.js" suffix(,)
#embed "Page/data.js" suffix(,)
#embed "Page/timeline.js" suffix(,)
#embed "Page/live.js" suffix(,)
#embed "Page/main.js" suffix(,)
  0
};

const char *const navviz_viewer_html = (const char *)html;
const char *const navviz_viewer_style = (const char *)style;
const char *const navviz_viewer_script = (const char *)script;
