#pragma once
#include <darwin.h>
// As Graphviz 13 and later declare it. Debian's is older, so the usual build compiles against the other length type.
typedef struct GVC_s GVC_t;
typedef struct { int unused; } Agraph_t;
typedef enum { AGWARN, AGERR, AGMAX, AGPREV } agerrlevel_t;
agerrlevel_t agseterr(agerrlevel_t);
int agreseterrors(void), agclose(Agraph_t *);
char *aglasterr(void);
Agraph_t *agmemread(const char *);
GVC_t *gvContext(void);
int gvLayout(GVC_t *, Agraph_t *, const char *), gvFreeLayout(GVC_t *, Agraph_t *);
int gvRenderData(GVC_t *, Agraph_t *, const char *, char **, size_t *);
void gvFreeRenderData(char *);
