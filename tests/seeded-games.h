/* PARLOUR_GAMES and PARLOUR_SEED choose how many games a simulation plays, and which. */
#pragma once

#include <glib.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static inline guint from_environment(const char *name, guint usual)
{
    const char *text = g_getenv(name);
    return text ? (guint)g_ascii_strtoull(text, NULL, 10) : usual;
}

static char way_to_repeat[64];

static inline void print_way_to_repeat(int signal_number)
{
    if (write(STDERR_FILENO, way_to_repeat, strlen(way_to_repeat)) < 0)
        _exit(1);
}

static inline void name_seed_on_failure(guint seed)
{
    g_snprintf(way_to_repeat, sizeof way_to_repeat, "Repeat with PARLOUR_SEED=%u PARLOUR_GAMES=1\n",
               seed);
    signal(SIGABRT, print_way_to_repeat);
}
