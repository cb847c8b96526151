/* The one result that follows from a field and from what each side declared. */
#pragma once

#include "protocol/dealing/record.h"

/* `declared` is each side's end notice, or ENDING_NONE. A dispute has no winner here: each player
 * then counts it for themselves. */
Outcome outcome_resolve(const Field *field, gboolean limit_reached, const Ending declared[2]);
