// Swift has no code that runs when a library is loaded, and depending on the product must be all that a user does.
extern void navviz_testing_did_load(void);

__attribute__((constructor)) static void start(void) { navviz_testing_did_load(); }
