/* A small table of numbers with a heading for each row and column. */
#pragma once

#include <gtk/gtk.h>

/* `headings` ends with NULL. */
GtkGrid *figures_new(const char *const *headings);
/* Rows count from 0. Screen readers get each value with both its headings. */
void figures_set_row(GtkGrid *figures, int row, const char *heading, const char *const *values);
