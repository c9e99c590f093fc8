#define _GNU_SOURCE
#include "descendants.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* A deeper process is reached in a later round, when its ancestors have died and the keeper has adopted it. */
enum { MAX_DEPTH = 16 };
/* PID_LIMIT is PID_MAX_LIMIT in proc(5). */
enum { FIRST_SEARCH_WIDTH = 1 << 10, PID_LIMIT = 1 << 22 };

static int kill_below(pid_t parent, int depth);

/* Kills the children of one thread with their descendants, and returns how many children it has. */
static int kill_below_thread(pid_t parent, pid_t thread, int depth) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", parent, thread);
    FILE *children = fopen(path, "r");
    if (children == NULL) return 0;
    int count = 0;
    for (pid_t child; fscanf(children, "%d", &child) == 1; count++) {
        /* The kill comes first, so that the child forks no more. One of another user refuses it. */
        kill(child, SIGKILL);
        if (depth < MAX_DEPTH) kill_below(child, depth + 1);
    }
    fclose(children);
    return count;
}

static int kill_below(pid_t parent, int depth) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", parent);
    DIR *threads = opendir(path);
    if (threads == NULL) return 0;
    int count = 0;
    for (struct dirent *entry = readdir(threads); entry != NULL; entry = readdir(threads)) {
        pid_t thread = atoi(entry->d_name);
        if (thread != 0) count += kill_below_thread(parent, thread, depth);
    }
    closedir(threads);
    return count;
}

/* Asks waitid(2) whether each pid is a child, and returns how many it has killed. */
static int kill_children_between(pid_t first, pid_t last) {
    int count = 0;
    for (pid_t pid = first; pid <= last && pid <= PID_LIMIT; pid++) {
        siginfo_t info;
        if (waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0) continue;
        kill(pid, SIGKILL);
        count++;
    }
    return count;
}

void kill_descendants(void) {
    static int width = FIRST_SEARCH_WIDTH;
    pid_t own = getpid();
    if (kill_below(own, 0) > 0) return;
    /* Where /proc does not list children, they have pids after the keeper's own, or from 1 where pids start again. */
    int found = kill_children_between(own + 1, own + width);
    found += kill_children_between(1, width < own ? width : own);
    if (found == 0 && width < PID_LIMIT) width *= 4;
}
