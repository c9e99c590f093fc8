//go:build unix

/* What the library must mind in a host on Unix: forks, signal handlers and the environment. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdint.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
/* On macOS only an executable may name environ. environ(7) gives libraries this call instead. */
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#else
extern char **environ;
#endif

#include "host.h"

enum { REPAIR_INTERVAL_MS = 5, LAST_STANDARD_SIGNAL = 31 };

/* The process that has loaded the library. A forked child has another pid. */
static pid_t loaded_in;

__attribute__((constructor)) static void remember_process(void) { loaded_in = getpid(); }

/*
 * A handler without SA_ONSTACK can run on a goroutine's small stack and overwrite its neighbours.
 * Go repairs only the handlers that exist when it loads, and libuv installs its own later.
 */
static void repair_signal_handlers(void) {
    for (int number = 1; number <= LAST_STANDARD_SIGNAL; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) != 0) continue;
        bool has_handler = action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
        if (has_handler && !(action.sa_flags & SA_ONSTACK)) {
            action.sa_flags |= SA_ONSTACK;
            sigaction(number, &action, NULL);
        }
    }
}

/* The repair takes a system call for each signal, so only one call of a burst gets true. */
static bool claim_repair(void) {
    static _Atomic int64_t last_ms;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t now_ms = now.tv_sec * INT64_C(1000) + now.tv_nsec / 1000000;
    if (now_ms - last_ms < REPAIR_INTERVAL_MS) return false;
    last_ms = now_ms;
    return true;
}

/* In a forked child, a call into Go would wait for threads that do not exist there. */
enum refusal admit(void) {
    if (getpid() != loaded_in) return FORKED;
    bool is_due = claim_repair();
    if (is_due) repair_signal_handlers();
#ifdef __linux__
    return prepare_runtime(is_due);
#else
    return ADMITTED;
#endif
}

/* Returns the path of this library's file, or "" if it is not known. */
const char *library_path(void) {
    Dl_info info;
    return dladdr(&loaded_in, &info) ? info.dli_fname : "";
}

/*
 * Like getenv, this is safe only on a thread that the host has called us on. On one of Go's own threads,
 * the host could call setenv at any moment and free the list.
 */
char **current_environ(void) { return environ; }
