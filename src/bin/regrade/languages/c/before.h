/* What interview sites put in scope before a C function, and the means to call it.
   It comes before the solution, out of reach of its macros. */
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif

/* <unistd.h> would take names such as `link` and `read` from the solution. */
int dup(int), dup2(int, int);

static FILE* regrade_output;

/* Whatever the function prints is a remark, not its answer. */
static void regrade_start(void) {
    regrade_output = fdopen(dup(1), "w");
    dup2(2, 1);
}

static long long regrade_integer(void) {
    int c;
    while ((c = getchar()) == ' ' || c == '\n') {}
    const bool is_negative = c == '-';
    unsigned long long size = 0;
    for (c = is_negative ? getchar() : c; c >= '0'; c = getchar()) size = size * 10 + (c - '0');
    return is_negative ? -size : size;
}

/* In a block of exactly its size, so that a sanitizer sees a step past the end. */
static char* regrade_text(void) {
    size_t size = 0, room = 16;
    char* text = malloc(room);
    int c;
    while ((c = getchar()) == ' ' || c == '\n') {}
    for (c = c == '"' ? getchar() : c; c != ' ' && c != '\n' && c != EOF; c = getchar()) {
        if (size + 2 > room) text = realloc(text, room *= 2);
        text[size++] = c == 1 ? ' ' : c;
    }
    text[size] = 0;
    return realloc(text, size + 1);
}

static bool regrade_boolean(void) { return strchr("1tT", *regrade_text()); }

static void regrade_show_integer(long long value) { fprintf(regrade_output, "%lld ", value); }
static void regrade_show_unsigned(unsigned long long value) { fprintf(regrade_output, "%llu ", value); }
static void regrade_show_character(char value) { fprintf(regrade_output, "%c ", value); }
static void regrade_show_text(const char* value) { fprintf(regrade_output, "%s ", value ? value : ""); }
static void regrade_show_boolean(bool value) { regrade_show_text(value ? "true" : "false"); }
static void regrade_end_line(void) { fputc('\n', regrade_output); }

/* The fewest digits that give the same number back. */
static void regrade_show_real(double value) {
    char text[400];
    snprintf(text, sizeof text, "%.0f", value + 0);
    for (int digits = 1; digits <= 17 && strtod(text, NULL) != value; digits++)
        snprintf(text, sizeof text, "%.*g", digits, value);
    regrade_show_text(text);
}

#define REGRADE_SHOW(value)                                                                      \
    _Generic((value), bool: regrade_show_boolean, char: regrade_show_character,                  \
             char*: regrade_show_text, const char*: regrade_show_text, float: regrade_show_real, \
             double: regrade_show_real, long double: regrade_show_real,                          \
             unsigned long: regrade_show_unsigned, unsigned long long: regrade_show_unsigned,    \
             default: regrade_show_integer)(value)

/* The file may have a main of its own, for trying the function by hand. */
#define main regrade_unused_main
