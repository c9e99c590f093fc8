/* Echoes each key at once, and prints "done N." after the delay that its argument names. */
#define _GNU_SOURCE
#include <linux/io_uring.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <termios.h>
#include <unistd.h>

enum { MS = 1000000 };

static void wait_on_timerfd(void) {
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    timerfd_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 150 * MS}, NULL);
    poll(&(struct pollfd){.fd = timer, .events = POLLIN}, 1, -1);
    close(timer);
}

static void wait_on_alarm(void) {
    sigset_t alarm_only;
    sigemptyset(&alarm_only);
    sigaddset(&alarm_only, SIGALRM);
    sigprocmask(SIG_BLOCK, &alarm_only, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 150000}, NULL);
    sigwaitinfo(&alarm_only, NULL);
}

static void wait_on_io_uring(void) {
    struct io_uring_params params = {0};
    int ring = syscall(SYS_io_uring_setup, 1, &params);
    struct __kernel_timespec timeout = {.tv_nsec = 150 * MS};
    struct io_uring_getevents_arg arg = {.ts = (uintptr_t)&timeout};
    syscall(SYS_io_uring_enter, ring, 0, 1, IORING_ENTER_GETEVENTS | IORING_ENTER_EXT_ARG, &arg, sizeof arg);
    close(ring);
}

static void delay(const char *how) {
    if (strcmp(how, "poll") == 0) poll(NULL, 0, 150);
    if (strcmp(how, "timerfd") == 0) wait_on_timerfd();
    if (strcmp(how, "setitimer") == 0) wait_on_alarm();
    if (strcmp(how, "io_uring") == 0) wait_on_io_uring();
}

int main(int argc, char **argv) {
    struct termios settings;
    tcgetattr(0, &settings);
    cfmakeraw(&settings);
    tcsetattr(0, TCSANOW, &settings);
    dprintf(1, "ready\r\n");
    char key;
    for (int count = 1; read(0, &key, 1) == 1; count++) {
        dprintf(1, "key %d ", count);
        delay(argc > 1 ? argv[1] : "");
        dprintf(1, "done %d.\r\n", count);
    }
}
