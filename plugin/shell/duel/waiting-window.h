/* Our challenge, until it is taken up; or why it came to nothing. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/choices.h"

/* Not yet shown. It follows the match, and never releases it. */
GtkWindow *waiting_window_new(Match *match);
