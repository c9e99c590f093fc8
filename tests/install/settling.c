/* Checks that a key returns only after a draw that comes from a timer, and that the kernel's answers showed it. */
#define _POSIX_C_SOURCE 200809L
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tuiharness.h"

enum { DELAY_MS = 120, ROUNDS = 5, SESSION = 1 };

/* The program under test. It answers each line after a delay. */
static int draw_late(void) {
    char line[16];
    for (int round = 1; fgets(line, sizeof line, stdin); round++) {
        poll(NULL, 0, DELAY_MS);
        printf("drawn %d\n", round);
    }
    return 0;
}

static void expect(char *reply, const char *text) {
    if (!strstr(reply, text)) {
        printf("wanted %s in %s\n", text, reply);
        exit(1);
    }
    tuih_free(reply);
}

int main(int count, char **arguments) {
    if (count > 1) return draw_late();
    char text[512];
    snprintf(text, sizeof text, "{\"command\":\"%s\",\"args\":[\"draw\"],\"timeout_ms\":60000,\"settle_ms\":60000}",
             arguments[0]);
    expect(tuih_spawn(text), "\"session\":1,");
    for (int round = 1; round <= ROUNDS; round++) {
        expect(tuih_send(SESSION, "{\"keys\":[\"Enter\"]}"), "\"settled\":true,\"reason\":\"idle\"");
        snprintf(text, sizeof text, "drawn %d", round);
        expect(tuih_read(SESSION, NULL), text);
    }
    expect(tuih_close(SESSION, NULL), "\"ok\":true");
    printf("settling: %d fresh reads\n", ROUNDS);
    return 0;
}
