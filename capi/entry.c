/* The exported functions. Each passes a guard in C before it enters Go. */
#include <stdlib.h>
#include <string.h>

#include "_cgo_export.h"
#include "host.h"
#include "tuiharness.h"

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT
#endif

static const char forked_reply[] =
    "{\"ok\":false,\"error\":{\"code\":\"FORKED\",\"category\":\"host\","
    "\"message\":\"tuiharness was loaded before this process was forked, and cannot run in the child\","
    "\"retryable\":false,\"suggestion\":\"Start the child with exec (in Python, the multiprocessing start "
    "method 'spawn'), or first use tuiharness after the fork.\",\"context\":{}}}";

#define SHORTAGE_REPLY(resource, setting)                                                     \
    "{\"ok\":false,\"error\":{\"code\":\"UNAVAILABLE\",\"category\":\"host\",\"message\":"    \
    "\"this process has too " resource " left to start the library\",\"retryable\":false," \
    "\"suggestion\":\"Raise " setting ".\",\"context\":{}}}"

static char *reply_for(enum refusal refusal) {
    static const char *const replies[] = {
        [FORKED] = forked_reply,
        [NO_ADDRESS_SPACE] = SHORTAGE_REPLY("little address space", "ulimit -v"),
        [NO_DESCRIPTORS] = SHORTAGE_REPLY("few file descriptors", "ulimit -n"),
        [NO_THREADS] = SHORTAGE_REPLY("few threads", "ulimit -u, or the container's limit on processes"),
    };
    return strdup(replies[refusal]);
}

static char *call(const char *method, const char *params, int64_t *session) {
    enum refusal refusal = admit();
    return refusal == ADMITTED ? goCall((char *)method, (char *)params, session) : reply_for(refusal);
}

EXPORT const char *tuih_version(void) { return TUIH_VERSION; }

EXPORT char *tuih_call(const char *method, const char *params) { return call(method, params, NULL); }
EXPORT char *tuih_spawn(const char *options) { return call("spawn", options, NULL); }
EXPORT char *tuih_send(int64_t session, const char *input) { return call("send", input, &session); }
EXPORT char *tuih_read(int64_t session, const char *options) { return call("read", options, &session); }
EXPORT char *tuih_wait(int64_t session, const char *condition) { return call("wait", condition, &session); }
EXPORT char *tuih_close(int64_t session, const char *options) { return call("close", options, &session); }
EXPORT void tuih_free(char *reply) { free(reply); }

EXPORT char *tuih_channel_open(const char *options) {
    enum refusal refusal = admit();
    return refusal == ADMITTED ? goChannelOpen((char *)options) : reply_for(refusal);
}

EXPORT char *tuih_start(int64_t channel, int64_t id, const char *method, const char *params) {
    enum refusal refusal = admit();
    return refusal == ADMITTED ? goStart(channel, id, (char *)method, (char *)params) : reply_for(refusal);
}

EXPORT void tuih_cancel(int64_t channel, int64_t id) {
    if (admit() == ADMITTED) goCancel(channel, id);
}

EXPORT void tuih_channel_close(int64_t channel) {
    if (admit() == ADMITTED) goChannelClose(channel);
}
