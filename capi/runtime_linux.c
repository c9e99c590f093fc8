/*
 * Go aborts the whole process if it cannot get a thread, its address space or its poller's descriptors.
 * So this file intercepts the runtime's calls of pthread_create. The first call starts the runtime, and is
 * put off until those resources are free. The file also keeps some idle threads. When "ulimit -u" or a
 * cgroup's pids.max refuses the runtime a thread, one of them ends to make room.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host.h"

enum {
    /* The runtime runs one thread for each processor, and some more that wait in system calls. */
    LEAST_SPARE_THREADS = 20,
    MOST_SPARE_THREADS = 64,
    /* glibc takes the host's thread-local variables out of each stack. */
    SPARE_STACK_BYTES = 256 << 10,
    /* Two for the cgroup's CPU limit, two for the poller, and two for a channel. */
    DESCRIPTORS_TO_START = 6,
};
static const size_t address_space_to_start = (size_t)1 << 30;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
/* start_runtime and its argument are those of the first call. The runtime runs once has_started is set. */
static void *(*start_runtime)(void *);
static void *start_argument;
static _Atomic bool has_started;
static _Atomic int spare_threads;
/* Each post ends one spare thread. */
static sem_t dismissal;

static int create_in_libc(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
    /* The definition below is hidden, so this finds libc's, or that of a sanitizer. */
    int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *) =
        dlsym(RTLD_DEFAULT, "pthread_create");
    return create(thread, attributes, run, argument);
}

/* A stack size of 0 is the default one. */
static int start_detached(void *(*run)(void *), void *argument, size_t stack_bytes) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    if (stack_bytes != 0) pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread;
    int failure = create_in_libc(&thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return failure;
}

static void *await_dismissal(void *unused) {
    while (sem_wait(&dismissal) != 0) continue;
    return unused;
}

static int wanted_spare_threads(void) {
    static int wanted;
    if (wanted == 0) wanted = LEAST_SPARE_THREADS + sysconf(_SC_NPROCESSORS_ONLN);
    return wanted < MOST_SPARE_THREADS ? wanted : MOST_SPARE_THREADS;
}

/* The spare threads block all signals, so that they never take one that is meant for the host. */
static void add_spare_threads(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (spare_threads < wanted_spare_threads()) {
        int failure = start_detached(await_dismissal, NULL, SPARE_STACK_BYTES);
        if (failure == EINVAL) failure = start_detached(await_dismissal, NULL, 0);
        if (failure) break;
        spare_threads++;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void dismiss_spare_thread(void) {
    spare_threads--;
    sem_post(&dismissal);
}

static bool has_address_space(void) {
    void *trial = mmap(NULL, address_space_to_start, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return trial != MAP_FAILED && munmap(trial, address_space_to_start) == 0;
}

static bool has_descriptors(void) {
    int trials[DESCRIPTORS_TO_START];
    int count = 0;
    for (; count < DESCRIPTORS_TO_START; count++) {
        trials[count] = open("/", O_PATH | O_CLOEXEC);
        if (trials[count] < 0) break;
    }
    for (int index = 0; index < count; index++) close(trials[index]);
    return count == DESCRIPTORS_TO_START;
}

static enum refusal try_to_start(void) {
    if (!has_address_space()) return NO_ADDRESS_SPACE;
    if (!has_descriptors()) return NO_DESCRIPTORS;
    add_spare_threads();
    if (spare_threads >= LEAST_SPARE_THREADS && start_detached(start_runtime, start_argument, 0) == 0) {
        has_started = true;
        return ADMITTED;
    }
    while (spare_threads > 0) dismiss_spare_thread();
    return NO_THREADS;
}

__attribute__((visibility("hidden"))) int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                                                         void *(*run)(void *), void *argument) {
    if (start_runtime == NULL) {
        /* The loader makes this call, so no other thread is in the library yet. Go does not use *thread. */
        start_runtime = run;
        start_argument = argument;
        sem_init(&dismissal, 0, 0);
        prepare_runtime(true);
        return 0;
    }
    int failure = create_in_libc(thread, attributes, run, argument);
    if (failure == EAGAIN) {
        /* Go tries again after a millisecond. */
        pthread_mutex_lock(&lock);
        if (spare_threads > 0) dismiss_spare_thread();
        pthread_mutex_unlock(&lock);
    }
    return failure;
}

enum refusal prepare_runtime(bool renews_spares) {
    if (has_started && !renews_spares) return ADMITTED;
    enum refusal refusal = ADMITTED;
    pthread_mutex_lock(&lock);
    if (!has_started) {
        refusal = try_to_start();
    } else if (spare_threads < wanted_spare_threads()) {
        add_spare_threads();
    }
    pthread_mutex_unlock(&lock);
    return refusal;
}
