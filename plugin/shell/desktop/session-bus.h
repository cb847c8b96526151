/* The desktop's D-Bus, reached without blocking and never started for our sake. */
#pragma once

#include <gio/gio.h>

/* Calls back from the main loop, with NULL if there is no bus. The bus is not the caller's. */
void session_bus_get(void (*ready)(GDBusConnection *bus, void *data), void *data);
