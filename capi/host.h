/* The guard of the exported functions, which each system's host_*.c defines. */
#ifndef TUIHARNESS_HOST_H
#define TUIHARNESS_HOST_H

/* Prepares the process for a call into Go. Returns 0 in a forked child, where none may be made. */
int may_enter(void);

#endif
