/* The list of a room's running duels. */
#pragma once

#include "plugin/core/room/gallery.h"

/* Shows it, or raises the window that already does. */
void gallery_window_present(Gallery *gallery);
/* Closes every list, and every duel that is being watched. */
void gallery_window_close_all(void);
