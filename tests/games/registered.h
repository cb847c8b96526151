#pragma once

#include "plugin/games/minefield/rules/position.h"

/* Until the next call, MineField's classic field has this shape. */
const Rules *minefield_on(FieldShape shape);
