#include "skins/outline.h"

#include <glib.h>

#define MAX_NUMBERS 6

void outline_add(cairo_t *cr, const char *outline)
{
    while (*outline) {
        char command = *outline++;
        double n[MAX_NUMBERS];
        for (int i = 0; i < MAX_NUMBERS; i++)
            n[i] = g_ascii_strtod(outline, (char **)&outline);

        if (command == 'M') {
            cairo_move_to(cr, n[0], n[1]);
        } else if (command == 'L') {
            cairo_line_to(cr, n[0], n[1]);
        } else if (command == 'C') {
            cairo_curve_to(cr, n[0], n[1], n[2], n[3], n[4], n[5]);
        } else if (command == 'O') {
            cairo_new_sub_path(cr);
            cairo_arc(cr, n[0], n[1], n[2], 0, 2 * G_PI);
            cairo_close_path(cr);
        } else if (command == 'Z') {
            cairo_close_path(cr);
        }
    }
}
