// Swift has no code that runs when a library is loaded, and depending on the product must be all that a user does.
extern void navviz_recorder_did_load(void);

__attribute__((constructor)) static void start(void) { navviz_recorder_did_load(); }
