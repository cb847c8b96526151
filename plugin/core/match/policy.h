/* What the core was told by core_set_*(). */
#pragma once

#include "base/settings.h"

typedef struct {
    char *player_name;
    Inviters inviters;
    guint match_limit;
    gboolean no_display;
    gboolean takes_guests;
    gsize state_limit;
} Policy;
