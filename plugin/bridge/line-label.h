/* A line's ids and time, as the label of its frame. */
#pragma once

#include "plugin/core/host.h"

char *line_label_write(const ChatLine *line);
/* Sets those members, which point into the vector that it gives. */
GStrv line_label_read(const char *label, ChatLine *line);
