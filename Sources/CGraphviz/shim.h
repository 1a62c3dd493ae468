#if __has_include(<graphviz/gvc.h>)
#include <graphviz/gvc.h>
#else
#error "The navviz tool needs Graphviz: run `apt-get install libgraphviz-dev` or `brew install graphviz`, or set GRAPHVIZ_PREFIX."
#endif
