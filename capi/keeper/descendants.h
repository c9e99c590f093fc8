#ifndef DESCENDANTS_H
#define DESCENDANTS_H

/* Sends SIGKILL to the descendants of this process that one search finds. If it finds none, the next is wider. */
void kill_descendants(void);

#endif
