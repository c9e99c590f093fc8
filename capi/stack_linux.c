/*
 * koffi calls from a stack of its own, so Go asks for the thread's stack bounds on every call, and
 * on the main thread glibc answers by parsing /proc/self/maps: about 0.3 ms. This definition intercepts
 * Go's calls, and asks libc once per thread. It is hidden, so the rest of the process does not get it.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>

static int ask_libc(pthread_t thread, pthread_attr_t *attributes) {
    int (*original)(pthread_t, pthread_attr_t *) = dlsym(RTLD_NEXT, "pthread_getattr_np");
    return original(thread, attributes);
}

__attribute__((visibility("hidden"))) int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    static __thread void *base;
    static __thread size_t size;
    if (!pthread_equal(thread, pthread_self())) return ask_libc(thread, attributes);
    if (size != 0) {
        pthread_attr_init(attributes);
        return pthread_attr_setstack(attributes, base, size);
    }
    int failure = ask_libc(thread, attributes);
    if (failure) return failure;
    return pthread_attr_getstack(attributes, &base, &size);
}
