/*
 * The library's keeper on Linux. It does what core/proc/keeper does, and speaks the protocol that is
 * described there. A Go runtime would take seven threads, 800 KB and 2 ms for each session; this takes
 * one thread and a tenth of the rest. A Go program, which may have no C compiler, is its own keeper.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "descendants.h"

static const char protocol[] = "2";

enum { SOCKET_FD = 3, TERMINAL_FD = 4 };
enum report { STARTED = 1, FAILED, EXITED, GONE, STOPPED };
enum { EXIT_NOT_STARTED = 1, EXIT_BAD_ARGUMENTS = 2 };
enum { FIRST_KILL_PAUSE_MS = 1, LONGEST_KILL_PAUSE_MS = 50 };
/* pidfd_open(2) exists since Linux 5.3, and has this number on every architecture. */
enum { PIDFD_OPEN = 434 };

struct program {
    char *path, *dir, **argv, **env;
};

/* A dead host needs no report, so a failure does not matter. */
static void report(enum report kind, uint32_t value) {
    uint32_t message[] = {kind, value};
    send(SOCKET_FD, message, sizeof message, MSG_NOSIGNAL);
}

/* Drops the host's descriptors, which would hold its pipes open, and its ignored signals. */
static void drop_inheritance(void) {
    fcntl(SOCKET_FD, F_SETFD, FD_CLOEXEC);
    fcntl(TERMINAL_FD, F_SETFD, FD_CLOEXEC);
    for (int number = 1; number < NSIG; number++) signal(number, SIG_DFL);

    DIR *open_files = opendir("/dev/fd");
    if (open_files == NULL) return;
    for (struct dirent *entry = readdir(open_files); entry != NULL; entry = readdir(open_files)) {
        int fd = atoi(entry->d_name);
        if (fd > TERMINAL_FD && fd != dirfd(open_files)) close(fd);
    }
    closedir(open_files);
}

static bool receive(void *buffer, size_t size) {
    return recv(SOCKET_FD, buffer, size, MSG_WAITALL) == (ssize_t)size;
}

/* Reads the host's message, whose memory is kept for the keeper's life. */
static bool receive_program(struct program *program) {
    struct {
        uint32_t body_size, argument_count;
    } header;
    if (!receive(&header, sizeof header)) return false;
    char *body = calloc(header.body_size + 1, 1);
    if (body == NULL || !receive(body, header.body_size)) return false;

    char *end = body + header.body_size;
    size_t field_count = 0;
    for (char *field = body; field <= end; field += strlen(field) + 1) field_count++;
    /* The arguments and the environment each end in a NULL. */
    char **fields = calloc(field_count + 2, sizeof *fields);
    if (fields == NULL) return false;
    size_t after_arguments = 2 + header.argument_count;
    size_t index = 0;
    for (char *field = body; field <= end; field += strlen(field) + 1) {
        if (index == after_arguments) index++;
        fields[index++] = field;
    }
    *program = (struct program){fields[0], fields[1], fields + 2, fields + after_arguments + 1};
    return true;
}

/* Runs in the child, and returns only if the program cannot be started. */
static void become_program(const struct program *program) {
    if (setpgid(0, 0) != 0 || tcsetpgrp(TERMINAL_FD, getpid()) != 0) return;
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) dup2(TERMINAL_FD, fd);
    if (program->dir[0] != '\0' && chdir(program->dir) != 0) return;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execve(program->path, program->argv, program->env);
}

/* Starts the program as the foreground job of the keeper's session. Returns its pid, or -1 with errno set. */
static pid_t start_program(void) {
    struct program program;
    int failures[2];
    errno = EIO;
    if (!receive_program(&program)) return -1;
    /* Older versions of qemu-user refuse this, and programs still run there. */
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    if (ioctl(TERMINAL_FD, TIOCSCTTY, 0) != 0 || pipe2(failures, O_CLOEXEC) != 0) return -1;

    /* This copies no page tables. qemu-user makes a fork of it, so a failure still has to come through the pipe. */
    pid_t pid = vfork();
    if (pid < 0) return -1;
    if (pid == 0) {
        become_program(&program);
        _exit(write(failures[1], &errno, sizeof errno) < 0 ? EXIT_BAD_ARGUMENTS : EXIT_NOT_STARTED);
    }
    close(failures[1]);
    int failure;
    bool has_failed = read(failures[0], &failure, sizeof failure) == sizeof failure;
    close(failures[0]);
    if (!has_failed) return pid;
    waitpid(pid, NULL, 0);
    errno = failure;
    return -1;
}

/* Reports the program's stops and its exit, and returns whether the keeper still has a child. */
static bool reap(pid_t program) {
    for (;;) {
        int status;
        pid_t pid = waitpid(-1, &status, WNOHANG | WUNTRACED);
        if (pid <= 0) return pid == 0;
        if (pid != program) continue;
        if (WIFSTOPPED(status)) {
            report(STOPPED, 0);
            continue;
        }
        /* As at the exit of a session's leader, the foreground job gets SIGHUP and the session loses its terminal. */
        ioctl(TERMINAL_FD, TIOCNOTTY);
        close(TERMINAL_FD);
        report(EXITED, status);
    }
}

/* Takes one signal and returns its number, or 0 if none can be read. */
static int read_signal(int signals) {
    struct signalfd_siginfo info;
    ssize_t size = read(signals, &info, sizeof info);
    return size == sizeof info ? (int)info.ssi_signo : 0;
}

/*
 * Waits for the host to shut the socket or to die, or for a signal to end. The socket alone would miss
 * the death of a host whose forked child still holds it. Returns false if no child is left before that.
 */
static bool await_end(pid_t program, pid_t host, int signals) {
    struct pollfd watched[] = {
        {.fd = signals, .events = POLLIN},
        {.fd = SOCKET_FD, .events = POLLIN},
        {.fd = syscall(PIDFD_OPEN, host, 0), .events = POLLIN},
    };
    while (reap(program)) {
        if (getppid() != host) return true;
        if (poll(watched, 3, -1) < 0) continue;
        if (watched[1].revents || watched[2].revents) return true;
        int number = read_signal(signals);
        if (number != 0 && number != SIGCHLD) return true;
    }
    return false;
}

/* A process may fork while it is being found, so only the lack of children shows that none is left. */
static void kill_all(pid_t program, int signals) {
    int pause_ms = FIRST_KILL_PAUSE_MS;
    while (reap(program)) {
        kill_descendants();
        struct pollfd watched = {.fd = signals, .events = POLLIN};
        if (poll(&watched, 1, pause_ms) > 0) {
            read_signal(signals);
        } else if (pause_ms < LONGEST_KILL_PAUSE_MS) {
            pause_ms *= 2;
        }
    }
}

/* Returns a descriptor for the signals that matter. SIGTTOU is only blocked, so that a child can take the terminal. */
static int catch_signals(void) {
    static const int caught[] = {SIGCHLD, SIGTERM, SIGINT, SIGQUIT};
    sigset_t set;
    sigemptyset(&set);
    for (size_t index = 0; index < sizeof caught / sizeof *caught; index++) sigaddset(&set, caught[index]);
    int signals = signalfd(-1, &set, SFD_CLOEXEC);
    sigaddset(&set, SIGTTOU);
    sigaddset(&set, SIGHUP);  /* The host may close the terminal before the program has ended. */
    sigaddset(&set, SIGUSR1); /* A program may send these to its parent. */
    sigaddset(&set, SIGUSR2);
    sigaddset(&set, SIGALRM);
    sigprocmask(SIG_SETMASK, &set, NULL);
    return signals;
}

int main(int argc, char **argv) {
    pid_t host = argc == 3 && strcmp(argv[1], protocol) == 0 ? atoi(argv[2]) : 0;
    if (host == 0) {
        fputs("tuiharness-keeper is started by libtuiharness, not by hand\n", stderr);
        return EXIT_BAD_ARGUMENTS;
    }
    drop_inheritance();
    int signals = catch_signals();
    pid_t program = signals < 0 ? -1 : start_program();
    if (program < 0) {
        report(FAILED, errno);
        return EXIT_NOT_STARTED;
    }
    report(STARTED, program);
    if (await_end(program, host, signals)) kill_all(program, signals);
    report(GONE, 0);
    return EXIT_SUCCESS;
}
