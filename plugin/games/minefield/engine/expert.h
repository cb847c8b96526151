/* The expert level: it weighs what a click may score against what it may give away. */
#pragma once

#include "protocol/dealing/deal.h"

/* For a field with no sure mine. `table` and `odds` are the field's. */
guint expert_choose(const Field *field, const DealTable *table, const double *odds, GRand *rand);
