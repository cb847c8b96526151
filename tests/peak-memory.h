#pragma once

#include <sys/resource.h>

/* The most that this process has held so far, in MiB. */
static inline long peak_memory(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}
