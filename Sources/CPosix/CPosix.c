#define _GNU_SOURCE
#include "CPosix.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>

void posix_become_worker(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, program_invocation_short_name);
}

int posix_accept(int listener) { return accept4(listener, NULL, NULL, SOCK_CLOEXEC); }

int posix_memory_file(const char *name) { return memfd_create(name, MFD_CLOEXEC); }

bool posix_peer_has_closed(int connection) {
    struct pollfd watched = {.fd = connection, .events = POLLRDHUP};
    return poll(&watched, 1, 0) > 0;
}

long posix_thread_sleep_count(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw;
}

void posix_raise_file_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}
