/* The bot's face. */
#pragma once

#include <glib.h>

/* A PNG file, small enough for any server's stanza limit. */
GBytes *avatar_draw(void);
