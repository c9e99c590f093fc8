/* The guard of the exported functions, which each system's host_*.c defines. */
#ifndef TUIHARNESS_HOST_H
#define TUIHARNESS_HOST_H

#include <stdbool.h>

/* Why no call into Go may be made. */
enum refusal { ADMITTED, FORKED, NO_ADDRESS_SPACE, NO_DESCRIPTORS, NO_THREADS };

/* Prepares the process for a call into Go. */
enum refusal admit(void);

#ifdef __linux__
/* Starts Go's runtime if it does not run yet. It can also replace the spare threads that have been used. */
enum refusal prepare_runtime(bool renews_spares);
#endif

#endif
