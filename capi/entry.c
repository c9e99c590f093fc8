/* The exported functions. Each passes a guard in C before it enters Go. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "_cgo_export.h"
#include "tuiharness.h"

static const char forked_reply[] =
    "{\"ok\":false,\"error\":{\"code\":\"FORKED\",\"category\":\"host\","
    "\"message\":\"tuiharness was loaded before this process was forked, and cannot run in the child\","
    "\"retryable\":false,\"suggestion\":\"Start the child with exec (in Python, the multiprocessing start "
    "method 'spawn'), or first use tuiharness after the fork.\",\"context\":{}}}";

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
        int has_handler = action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
        if (has_handler && !(action.sa_flags & SA_ONSTACK)) {
            action.sa_flags |= SA_ONSTACK;
            sigaction(number, &action, NULL);
        }
    }
}

/* The repair takes a system call for each signal, so a burst of calls shares one repair. */
static int repair_is_due(void) {
    static _Atomic int64_t last_ms;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t now_ms = now.tv_sec * INT64_C(1000) + now.tv_nsec / 1000000;
    if (now_ms - last_ms < REPAIR_INTERVAL_MS) return 0;
    last_ms = now_ms;
    return 1;
}

/* In a forked child, a call into Go would wait for threads that do not exist there. */
static int may_enter(void) {
    if (getpid() != loaded_in) return 0;
    if (repair_is_due()) repair_signal_handlers();
    return 1;
}

static char *call(const char *method, const char *params, int64_t *session) {
    return may_enter() ? goCall((char *)method, (char *)params, session) : strdup(forked_reply);
}

const char *tuih_version(void) { return TUIH_VERSION; }

char *tuih_call(const char *method, const char *params) { return call(method, params, NULL); }
char *tuih_spawn(const char *options) { return call("spawn", options, NULL); }
char *tuih_send(int64_t session, const char *input) { return call("send", input, &session); }
char *tuih_read(int64_t session, const char *options) { return call("read", options, &session); }
char *tuih_wait(int64_t session, const char *condition) { return call("wait", condition, &session); }
char *tuih_close(int64_t session, const char *options) { return call("close", options, &session); }
void tuih_free(char *reply) { free(reply); }

char *tuih_channel_open(const char *options) {
    return may_enter() ? goChannelOpen((char *)options) : strdup(forked_reply);
}

char *tuih_start(int64_t channel, int64_t id, const char *method, const char *params) {
    return may_enter() ? goStart(channel, id, (char *)method, (char *)params) : strdup(forked_reply);
}

void tuih_cancel(int64_t channel, int64_t id) {
    if (may_enter()) goCancel(channel, id);
}

void tuih_channel_close(int64_t channel) {
    if (may_enter()) goChannelClose(channel);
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
char **current_environ(void) {
    extern char **environ;
    return environ;
}
