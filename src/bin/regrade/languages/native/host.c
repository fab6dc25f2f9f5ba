/* Preloaded into a program, this forks it for each run. By then its libraries and any sanitizer
   are ready, and none of its own code has run. run/warm/host.rs describes the messages. */

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* A C program's own `read` and `write`, which many have, would take the place of the library's. */
#define read(...) syscall(SYS_read, __VA_ARGS__)
#define write(...) syscall(SYS_write, __VA_ARGS__)

static long long microseconds(struct timeval time) { return time.tv_sec * 1000000LL + time.tv_usec; }

static void report(pid_t child, int replies) {
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child) _exit(1);
    /* A process that the run left behind is now our child, and could disturb the next run. */
    if (waitpid(-1, NULL, WNOHANG) >= 0) _exit(1);
    long long time = microseconds(usage.ru_utime) + microseconds(usage.ru_stime);
    char line[80];
    int length = snprintf(line, sizeof line, "%d %lld %lld\n", status, time, usage.ru_maxrss * 1024LL);
    if (write(replies, line, (size_t)length) != length) _exit(1);
}

__attribute__((constructor)) static void serve(void) {
    const char *pipes = getenv("REGRADE_PIPES");
    int requests, replies;
    if (!pipes || sscanf(pipes, "%d %d", &requests, &replies) != 2) return;
    unsetenv("REGRADE_PIPES");
    unsetenv("LD_PRELOAD");
    char request;
    if (write(replies, "\n", 1L) != 1) _exit(1);
    while (read(requests, &request, 1L) == 1) {
        pid_t child = fork();
        if (child == 0) {
            close(requests);
            close(replies);
            return;
        }
        report(child, replies);
    }
    _exit(0);
}
