// Linux calls that Swift's Glibc module hides: variadic ones, GNU extensions and headers that it does not list.
#pragma once

#include <malloc.h>
#include <stdbool.h>
#include <sys/signalfd.h>

/// Has the kernel kill this process when its parent ends, and names it after `argv[0]`.
void posix_become_worker(void);

/// A connection that is closed on exec, or -1.
int posix_accept(int listener);

/// An anonymous file in memory that is closed on exec, or -1.
int posix_memory_file(const char *name);

bool posix_peer_has_closed(int connection);

/// How often the calling thread has given up its core to wait.
long posix_thread_sleep_count(void);

/// Lifts the soft limit on open files, often 1024, to the hard limit.
void posix_raise_file_limit(void);
