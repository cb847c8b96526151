/* What the tests and benchmarks of dealing and of the computer opponent share. */
#pragma once

#include "plugin/games/minefield/rules/deal.h"

#include <gio/gio.h>

/* The inverse of field_to_text(), with A on turn. */
Field fixture_field(const char *text, guint8 mines);
/* The contents of a file in tests/data. */
char *fixture_read(const char *name);
Seed fixture_seed(GRand *rand);
guint fixture_random_cell(const Field *field, GRand *rand);
/* Opens `cell` on a fairly drawn layout. Returns the states that this took. */
gsize fixture_click(Field *field, guint cell, GRand *rand);
/* A callback that stores a reference to the result in the GAsyncResult * that `slot` points to. */
void fixture_keep_result(GObject *source, GAsyncResult *result, gpointer slot);
