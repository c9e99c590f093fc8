/*
 * tuiharness: run a real program in a PTY behind a headless terminal, then type, read and wait.
 *
 *     char *reply = tuih_spawn("{\"command\": \"vim\", \"args\": [\"--clean\"]}");
 *     // {"ok":true,"result":{"session":1,"pid":4242,"settled":true,"reason":"idle"}}
 *     tuih_free(reply);
 *     tuih_free(tuih_send(1, "{\"text\": \"ihello\"}"));
 *     tuih_free(tuih_wait(1, "{\"text\": \"hello\"}"));
 *     tuih_free(tuih_close(1, NULL));
 *
 * docs/reference/methods.md lists the methods with their parameters and results.
 *
 * Replies. A call that returns char * returns one JSON object, in UTF-8:
 *
 *     {"ok":true,"result":...}
 *     {"ok":false,"error":{"code":...,"category":...,"message":...,"retryable":...,
 *                          "suggestion":...,"context":{...}}}
 *
 * Ownership. The caller owns each reply and frees it with tuih_free. Arguments stay the caller's,
 * and are not used after the call has returned.
 *
 * NULL. A NULL JSON argument means {}. A NULL method is an error. A reply is NULL only where a
 * function says so.
 *
 * Handles. Sessions and channels are positive integers that are never reused. A closed or made-up
 * one gives an error.
 *
 * Threads. Any function may be called from any thread at any time, also on one session: a close
 * ends that session's waits. None may be called from a signal handler. The library never calls back
 * into the host and never prints. It cannot be unloaded.
 *
 * Environment. A method that takes base_env and is not given it reads environ, on the calling thread
 * and before tuih_call or tuih_start returns. As with getenv, no other thread may call setenv
 * meanwhile. A host that cannot promise that passes base_env. Nothing else reads environ.
 *
 * Fork. The library's threads do not exist in a forked child, so there every call fails at once
 * with FORKED, and the parent's sessions are unharmed. fork with exec is fine, and so is loading the
 * library for the first time after a fork.
 *
 * Signals. The library holds a Go runtime, which takes SIGURG for itself and needs every handler in
 * the process to have SA_ONSTACK. Set that flag on the handlers that you install. For those of other
 * libraries, calls add it where it is missing, at most once in 5 ms.
 */
#ifndef TUIHARNESS_H
#define TUIHARNESS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of this header. A program can check at start that tuih_version() agrees. */
#define TUIH_VERSION "0.1.0"

/* The version of the library. The string is static: do not free it. */
const char *tuih_version(void);

/* Runs any method and blocks until it has ended. */
char *tuih_call(const char *method, const char *params);

/* tuih_call("spawn", options). */
char *tuih_spawn(const char *options);

/* Each of these is tuih_call with its method, and with "session" added to the parameters. */
char *tuih_send(int64_t session, const char *input);
char *tuih_read(int64_t session, const char *options);
char *tuih_wait(int64_t session, const char *condition);
char *tuih_close(int64_t session, const char *options);

/* Frees a reply. NULL is harmless. */
void tuih_free(char *reply);

/*
 * The non-blocking form, for event loops and for calls that must be cancellable.
 *
 * tuih_channel_open gives {"channel":N,"fd":N}. The descriptor is a blocking, close-on-exec socket
 * that belongs to the caller. Replies arrive on it one per line, in the order in which their calls
 * end, each with the "id" of its call. Inputs to one session go out in the order of their starts.
 *
 * Closing the descriptor closes the channel and cancels its calls. With the option
 * {"owns_sessions":true} that also closes the sessions that were spawned through it.
 *
 * On Windows it gives {"channel":N,"pipe":NAME} instead. The caller opens that named pipe once, for
 * reading, and its handle then stands for the descriptor.
 */
char *tuih_channel_open(const char *options);

/*
 * Starts a call without blocking. id is the caller's choice, unique among the channel's calls in
 * progress. Returns NULL if the reply will come on the descriptor. Otherwise the call has already
 * ended, and this is its reply.
 */
char *tuih_start(int64_t channel, int64_t id, const char *method, const char *params);

/*
 * Asks a call to end now. Its reply still comes: CANCELLED, or its result if it got there first.
 * An unknown channel or id is harmless.
 */
void tuih_cancel(int64_t channel, int64_t id);

/*
 * Closes a channel as closing its descriptor does, and blocks until its calls have ended and the
 * sessions that it owns are gone. The caller still closes the descriptor. An unknown channel is harmless.
 */
void tuih_channel_close(int64_t channel);

#ifdef __cplusplus
}
#endif

#endif
