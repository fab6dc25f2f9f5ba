/* What interview sites put in scope before a C function, and the means to make the calls that
   call/wire.rs describes. It comes before the solution, out of reach of its macros. */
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

@@nodes@@

/* <unistd.h> would take names such as `link` and `read` from the solution. */
int dup(int), dup2(int, int);

static FILE* regrade_output;

/* Whatever the solution prints is a remark, not its answer. */
static void regrade_start(void) {
    regrade_output = fdopen(dup(1), "w");
    dup2(2, 1);
}

static void regrade_put(const char* text) { fputs(text, regrade_output); }

static void regrade_end_call(void) {
    regrade_put("]\n");
    fflush(regrade_output);
}

static char* regrade_token;

/* Reads `regrade_token`, and gives its length. */
static size_t regrade_next(void) {
    static size_t room;
    size_t size = 0;
    int c;
    while ((c = getchar()) == ' ' || c == '\n') {}
    for (c = c == '"' ? getchar() : c;; c = getchar()) {
        if (size == room) regrade_token = realloc(regrade_token, room = 2 * room + 64);
        if (c == ' ' || c == '\n' || c == EOF) break;
        regrade_token[size++] = c <= 4 ? "\0 \n\t\r"[c] : c;
    }
    regrade_token[size] = 0;
    return size;
}

static void regrade_check(bool fits) {
    if (fits) return;
    fprintf(stderr, "regrade cannot make the call: the input holds `%s`, which does not fit its parameter's type\n", regrade_token);
    _Exit(1);
}

/* The low 64 bits of the token's value. */
static long long regrade_parse(void) {
    const bool is_negative = *regrade_token == '-';
    unsigned long long size = 0;
    for (const char* digit = regrade_token + is_negative; *digit; digit++)
        regrade_check(!__builtin_mul_overflow(size, 10, &size) && !__builtin_add_overflow(size, *digit - '0', &size));
    return is_negative ? -size : size;
}

static int regrade_count(void) { return regrade_next(), regrade_parse(); }
static double regrade_real(void) { return regrade_next(), strtod(regrade_token, NULL); }
static bool regrade_boolean(void) { return regrade_next(), strchr("1tT", *regrade_token); }
static char regrade_character(void) { return regrade_check(regrade_next() == 1), *regrade_token; }

/* Sets an integer of any type to the token's value. */
#define REGRADE_SET(place)                                                                     \
    do {                                                                                       \
        const __auto_type regrade_value = regrade_parse();                                     \
        place = regrade_value;                                                                 \
        regrade_check(place == regrade_value && (place < 0) == (*regrade_token == '-'));       \
    } while (0)

/* In a block of exactly its size, so that a sanitizer sees a step past the end. */
static char* regrade_text(void) {
    const size_t size = regrade_next() + 1;
    return memcpy(malloc(size), regrade_token, size);
}

/* The same, from a list of characters. */
static char* regrade_characters(void) {
    const int count = regrade_count();
    char* text = calloc(count + 1, 1);
    for (int at = 0; at < count; at++) text[at] = regrade_character();
    return text;
}

static void regrade_show_integer(long long value) { fprintf(regrade_output, "%lld", value); }
static void regrade_show_unsigned(unsigned long long value) { fprintf(regrade_output, "%llu", value); }
static void regrade_show_boolean(bool value) { regrade_put(value ? "true" : "false"); }

static void regrade_show_bytes(const char* bytes, size_t size) {
    regrade_put("\"");
    for (size_t at = 0; at < size; at++) {
        const unsigned char c = bytes[at];
        if (c < ' ' || c == '"' || c == '\\') fprintf(regrade_output, "\\u%04x", c);
        else fputc(c, regrade_output);
    }
    regrade_put("\"");
}

static void regrade_show_character(char value) { regrade_show_bytes(&value, 1); }

static void regrade_show_text(const char* value) {
    if (value) regrade_show_bytes(value, strlen(value));
    else regrade_put("null");
}

/* The fewest digits that give the same number back. */
static void regrade_show_real(double value) {
    char text[400];
    snprintf(text, sizeof text, "%.1f", value);
    for (int digits = 1; digits <= 17 && strtod(text, NULL) != value; digits++)
        snprintf(text, sizeof text, "%.*g", digits, value);
    regrade_put(isnan(value) ? "NaN" : !isinf(value) ? text : value < 0 ? "-Infinity" : "Infinity");
}

#define REGRADE_SHOW(value)                                                                      \
    _Generic((value), bool: regrade_show_boolean, char: regrade_show_character,                  \
             char*: regrade_show_text, const char*: regrade_show_text, float: regrade_show_real, \
             double: regrade_show_real, long double: regrade_show_real,                          \
             unsigned long: regrade_show_unsigned, unsigned long long: regrade_show_unsigned,    \
             default: regrade_show_integer)(value)

/* How the solution lays out a ListNode or a TreeNode. A list is a tree with one link. */
struct regrade_layout {
    size_t size, value, link_count, links[2];
};

#define REGRADE_LIST(node) \
    (struct regrade_layout){sizeof(node), REGRADE_VALUE(node), 1, {offsetof(node, next)}}
#define REGRADE_TREE(node) \
    (struct regrade_layout){sizeof(node), REGRADE_VALUE(node), 2, {offsetof(node, left), offsetof(node, right)}}
#define REGRADE_VALUE(node) _Generic(((node*)0)->val, signed: offsetof(node, val))

static char** regrade_link(char* node, struct regrade_layout layout, size_t link) {
    return (char**)(node + layout.links[link]);
}

static void* regrade_nodes(struct regrade_layout layout) {
    const int count = regrade_count();
    char *root = NULL, **nodes = malloc((count + 1) * sizeof *nodes);
    for (int at = 0, made = 0; at < count; at++) {
        if (regrade_next(), *regrade_token == 'n') continue;
        char* node = nodes[made++] = calloc(1, layout.size);
        REGRADE_SET(*(int*)(node + layout.value));
        *(at ? regrade_link(nodes[(at - 1) / layout.link_count], layout, (at - 1) % layout.link_count) : &root) = node;
    }
    free(nodes);
    return root;
}

struct regrade_step {
    char *node, *above;
    size_t depth;
};

/* A stack or a queue, which is kept from call to call. */
static struct regrade_step* regrade_steps;

static void regrade_set_step(size_t at, struct regrade_step step) {
    static size_t room;
    if (at == room) regrade_steps = realloc(regrade_steps, (room = 2 * room + 64) * sizeof step);
    regrade_steps[at] = step;
}

/* Subtrees may be shared, so a node is compared only with one above it, as in Brent's method. */
static bool regrade_has_cycle(char* root, struct regrade_layout layout) {
    regrade_set_step(0, (struct regrade_step){root, NULL, 1});
    for (size_t count = 1; count > 0;) {
        const struct regrade_step step = regrade_steps[--count];
        if (step.node && step.node == step.above) return true;
        char* above = step.depth & (step.depth - 1) ? step.above : step.node;
        for (size_t link = 0; step.node && link < layout.link_count; link++)
            regrade_set_step(count++, (struct regrade_step){*regrade_link(step.node, layout, link), above, step.depth + 1});
    }
    return false;
}

static void regrade_show_nodes(const void* root, struct regrade_layout layout) {
    if (regrade_has_cycle((char*)root, layout))
        return regrade_put(layout.link_count == 1 ? "<a list with a cycle>" : "<a tree with a cycle>");
    regrade_put("[");
    regrade_set_step(0, (struct regrade_step){(char*)root});
    for (size_t at = 0, count = 1, shown = 0; at < count; at++) {
        char* node = regrade_steps[at].node;
        if (!node) continue;
        for (; shown < at; shown++) regrade_put(",null");
        fprintf(regrade_output, shown++ ? ",%d" : "%d", *(int*)(node + layout.value));
        for (size_t link = 0; link < layout.link_count; link++)
            regrade_set_step(count++, (struct regrade_step){*regrade_link(node, layout, link)});
    }
    regrade_put("]");
}

/* The file may have a main of its own, for trying the function by hand. */
#define main regrade_unused_main
