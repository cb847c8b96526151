/* The easy level: it reads one number at a time, as a newcomer does, and overlooks things. */
#pragma once

#include "plugin/games/minefield/rules/field.h"

/* The chance of a mine under each closed cell, judged by its most telling number alone. */
void easy_hunches(const Field *field, double hunches[FIELD_MAX_CELLS]);
guint easy_choose(const Field *field, GRand *rand);
