/*
 * koffi calls from a stack of its own, so Go asks for the thread's stack bounds on every call, and
 * on the main thread glibc answers by parsing /proc/self/maps: about 0.3 ms. The linker sends Go's
 * question here (--wrap), where it is asked once per thread.
 */
#define _GNU_SOURCE
#include <pthread.h>

int __real_pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes);

int __wrap_pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes) {
    static __thread void *base;
    static __thread size_t size;
    if (!pthread_equal(thread, pthread_self())) return __real_pthread_getattr_np(thread, attributes);
    if (size != 0) {
        pthread_attr_init(attributes);
        return pthread_attr_setstack(attributes, base, size);
    }
    int failure = __real_pthread_getattr_np(thread, attributes);
    if (failure) return failure;
    return pthread_attr_getstack(attributes, &base, &size);
}
