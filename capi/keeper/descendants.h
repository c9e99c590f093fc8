#ifndef DESCENDANTS_H
#define DESCENDANTS_H

/* Sends SIGKILL to the descendants of this process that one look finds. Each call that finds none looks further. */
void kill_descendants(void);

#endif
