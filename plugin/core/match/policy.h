/* What the core was told by core_set_*(). */
#pragma once

#include "base/settings.h"

/* Whether `sender`, a bare address or room/nick, may begin a game now. */
typedef gboolean (*Admission)(const char *sender, void *data);

typedef struct {
    char *player_name;
    Inviters inviters;
    Admission admits; /* or NULL */
    void *admission_data;
    gboolean no_display;
    gboolean takes_guests;
    gsize state_limit;
} Policy;
