/* The list of a room's running duels. */
#pragma once

#include "plugin/core/gallery.h"

/* Shows it, or raises the window that already does. */
void gallery_window_present(Gallery *gallery);
