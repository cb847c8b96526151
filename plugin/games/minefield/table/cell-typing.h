/* Tells the name of a cell, as it is typed on the field, from the start of a sentence. */
#pragma once

#include "plugin/shell/table/typed-kind.h"

/* `keys` is not empty. `side` is the field's, in cells. */
TypedKind cell_typing_read(const char *keys, int side);
