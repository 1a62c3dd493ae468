#include <heap.h>
