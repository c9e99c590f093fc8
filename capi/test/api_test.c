/* Drives real programs through the built library. Run it from the root of the checkout. */
#define _GNU_SOURCE
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tuiharness.h"

static _Atomic int failed_checks;
static char scratch[] = "/tmp/tuiharness-test-XXXXXX";

#define CHECK(condition) check(__LINE__, (condition), #condition, "")
#define HAS(reply, text) has(__LINE__, (reply), (text))
#define OK(reply) HAS(reply, "{\"ok\":true")

static void check(int line, int holds, const char *wanted, const char *got) {
    if (holds) return;
    fprintf(stderr, "%s:%d: wanted %s\n%s\n", __FILE__, line, wanted, got);
    failed_checks++;
}

/* Checks that a reply contains a text, and frees the reply. */
static void has(int line, char *reply, const char *text) {
    check(line, reply && strstr(reply, text), text, reply ? reply : "NULL");
    tuih_free(reply);
}

static int64_t number_after(const char *reply, const char *key) {
    const char *found = strstr(reply, key);
    check(__LINE__, found != NULL, key, reply);
    return found ? strtoll(found + strlen(key), NULL, 10) : 0;
}

/* args is the inside of a JSON array. */
static int64_t spawn(const char *command, const char *args) {
    char options[512];
    snprintf(options, sizeof options,
             "{\"command\":\"%s\",\"args\":[%s],\"timeout_ms\":30000,\"settle_ms\":30000,"
             "\"env\":{\"HISTFILE\":\"\",\"LESSHISTFILE\":\"-\",\"LESS\":null}}",
             command, args);
    char *reply = tuih_spawn(options);
    int64_t session = number_after(reply, "\"session\":");
    tuih_free(reply);
    return session;
}

static void vim_saves_a_file(void) {
    char path[64], args[128], saved[32] = "";
    snprintf(path, sizeof path, "%s/note", scratch);
    snprintf(args, sizeof args, "\"--clean\",\"%s\"", path);
    int64_t vim = spawn("vim", args);
    OK(tuih_send(vim, "{\"text\":\"ihello from C\"}"));
    OK(tuih_send(vim, "{\"keys\":[\"Escape\"]}"));
    OK(tuih_send(vim, "{\"text\":\":wq\\r\"}"));
    HAS(tuih_wait(vim, "{\"exit\":true}"), "\"exit\":{\"code\":0,");
    OK(tuih_close(vim, NULL));
    FILE *file = fopen(path, "r");
    CHECK(file && fgets(saved, sizeof saved, file) && strcmp(saved, "hello from C\n") == 0);
    if (file) fclose(file);
    unlink(path);
}

static void less_searches(void) {
    int64_t less = spawn("sh", "\"-c\",\"seq -f 'line %g' 500 | less\"");
    OK(tuih_wait(less, "{\"text\":\"line 23\"}"));
    OK(tuih_send(less, "{\"text\":\"/line 321\\r\"}"));
    HAS(tuih_wait(less, "{\"text\":\"line 321\\nline 322\"}"), "\"row\":0,\"col\":0,\"end\"");
    OK(tuih_close(less, NULL));
}

static void bash_runs_commands(void) {
    setenv("SET_AFTER_LOAD", "seen", 1);
    int64_t bash = spawn("bash", "\"--norc\"");
    OK(tuih_send(bash, "{\"submit\":\"echo $SET_AFTER_LOAD $((6 * 7))\"}"));
    OK(tuih_wait(bash, "{\"regex\":\"^seen 42$\"}"));
    OK(tuih_send(bash, "{\"submit\":\"exit 9\"}"));
    HAS(tuih_wait(bash, "{\"exit\":true}"), "\"exit\":{\"code\":9,\"signal\":null}");
    OK(tuih_close(bash, NULL));
}

static void curses_menu_moves(void) {
    int64_t menu = spawn("python3", "\"examples/apps/menu.py\"");
    OK(tuih_wait(menu, "{\"text\":\"> Espresso\"}"));
    OK(tuih_send(menu, "{\"keys\":[\"Down\",\"Down\",\"Up\"]}"));
    HAS(tuih_read(menu, "{\"select\":\"runs.#(reverse==true).text\"}"), "\"result\":\"> Flat white\"");
    OK(tuih_close(menu, NULL));
}

static void ctrl_c_works_though_the_host_ignores_it(void) {
    signal(SIGINT, SIG_IGN);
    int64_t sleeper = spawn("sleep", "\"600\"");
    signal(SIGINT, SIG_DFL);
    OK(tuih_send(sleeper, "{\"keys\":[\"Ctrl+C\"]}"));
    HAS(tuih_wait(sleeper, "{\"exit\":true}"), "\"exit\":{\"code\":null,\"signal\":\"SIGINT\"}");
    OK(tuih_close(sleeper, NULL));
}

static void bad_input_is_an_error(void) {
    CHECK(strcmp(tuih_version(), TUIH_VERSION) == 0);
    HAS(tuih_call("info", NULL), "\"version\":\"" TUIH_VERSION "\"");
    HAS(tuih_call(NULL, NULL), "VALIDATION_ERROR");
    HAS(tuih_spawn(NULL), "VALIDATION_ERROR");
    HAS(tuih_spawn("{\"command\""), "not valid JSON");
    HAS(tuih_read(0, NULL), "SESSION_NOT_FOUND");
    HAS(tuih_close(INT64_MIN, NULL), "SESSION_NOT_FOUND");
    HAS(tuih_read(1, "{\"session\":2}"), "VALIDATION_ERROR");
    HAS(tuih_channel_open("{\"owns\":true}"), "owns_sessions");
    HAS(tuih_start(99, 1, "list", NULL), "no open channel");
    tuih_cancel(99, 1);
    tuih_channel_close(99);
    tuih_free(NULL);

    size_t size = 64 << 20;
    char *huge = calloc(size + 1, 1);
    memset(huge, ' ', size);
    HAS(tuih_spawn(huge), "LIMIT_EXCEEDED");
    free(huge);
}

static void channel_cancels_a_wait(void) {
    char *opened = tuih_channel_open(NULL);
    int64_t channel = number_after(opened, "\"channel\":");
    FILE *replies = fdopen((int)number_after(opened, "\"fd\":"), "r");
    tuih_free(opened);

    int64_t cat = spawn("cat", "");
    char params[96];
    snprintf(params, sizeof params, "{\"session\":%" PRId64 ",\"text\":\"never\"}", cat);
    CHECK(tuih_start(channel, 7, "wait", params) == NULL);
    tuih_cancel(channel, 7);
    char line[512] = "";
    CHECK(fgets(line, sizeof line, replies) != NULL);
    HAS(strdup(line), "{\"id\":7,\"ok\":false,\"error\":{\"code\":\"CANCELLED\"");
    fclose(replies);
    OK(tuih_close(cat, NULL));
}

static void *use_cat(void *unused) {
    int64_t cat = spawn("cat", "");
    OK(tuih_send(cat, "{\"submit\":\"ping\"}"));
    OK(tuih_wait(cat, "{\"text\":\"ping\\nping\"}"));
    OK(tuih_close(cat, NULL));
    return unused;
}

static void threads_call_at_once(void) {
    enum { THREADS = 8 };
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, use_cat, NULL);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    HAS(tuih_call("list", NULL), "\"sessions\":[]");
}

static void a_forked_child_is_refused(void) {
    int failed_before = failed_checks;
    pid_t child = fork();
    if (child == 0) {
        HAS(tuih_spawn("{\"command\":\"true\"}"), "\"code\":\"FORKED\",\"category\":\"host\"");
        HAS(tuih_channel_open(NULL), "FORKED");
        _exit(failed_checks != failed_before);
    }
    int status = -1;
    CHECK(waitpid(child, &status, 0) == child);
    CHECK(status == 0);
}

static int is_installed(const char *program) {
    char command[64];
    snprintf(command, sizeof command, "command -v %s >/dev/null", program);
    return system(command) == 0;
}

struct test {
    const char *name;
    void (*run)(void);
    /* The test is skipped without this program. */
    const char *program;
};

enum result { PASSED, FAILED, SKIPPED, RESULT_KINDS };

static enum result run_test(const struct test *test) {
    if (!is_installed(test->program)) {
        printf("%s: %s is not installed\n", test->name, test->program);
        const char *ci = getenv("CI");
        int may_skip = ci == NULL || strcmp(ci, "true") != 0;
        return may_skip ? SKIPPED : FAILED;
    }
    int failed_before = failed_checks;
    test->run();
    int passed = failed_checks == failed_before;
    printf("%s %s\n", passed ? "ok  " : "FAIL", test->name);
    return passed ? PASSED : FAILED;
}

#define TEST(function, program) {#function, function, program}

int main(void) {
    static const struct test tests[] = {
        TEST(vim_saves_a_file, "vim"),
        TEST(less_searches, "less"),
        TEST(bash_runs_commands, "bash"),
        TEST(curses_menu_moves, "python3"),
        TEST(ctrl_c_works_though_the_host_ignores_it, "sleep"),
        TEST(bad_input_is_an_error, "sh"),
        TEST(channel_cancels_a_wait, "cat"),
        TEST(threads_call_at_once, "cat"),
        TEST(a_forked_child_is_refused, "sh"),
    };
    if (!mkdtemp(scratch)) return 1;
    int counts[RESULT_KINDS] = {0};
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        enum result result = run_test(&tests[i]);
        counts[result]++;
    }
    rmdir(scratch);
    printf("C: %d passed, %d failed, %d skipped\n", counts[PASSED], counts[FAILED], counts[SKIPPED]);
    return counts[FAILED] != 0;
}
