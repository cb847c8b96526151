/* The skin that the settings choose, in the light or dark of the moment.
 *
 * Signals:
 *   "changed" (): the pictures, the colours or the problem are different now.
 */
#pragma once

#include <gtk/gtk.h>

#include "skins/pictures.h"

#define SKIN_TYPE (skin_get_type())
G_DECLARE_FINAL_TYPE(Skin, skin, PARLOUR, SKIN, GObject)

/* The process's one skin, which needs the display. */
Skin *skin_get(void);

/* Fills the square. Cells and marks are whole cells, to be drawn edge to edge over the field's
 * colour. Sharp at any size and scale if the corner is on a whole pixel; each size is cached, so
 * animate with cairo_scale(). */
void skin_draw(cairo_t *cr, SkinPicture picture, double x, double y, int size);
GdkRGBA skin_get_colour(SkinColour colour);

/* A player keeps their colour from game to game, whoever begins: in this widget and all within it,
 * the two sides change their looks while `is_swapped`. */
void skin_swap_sides(GtkWidget *widget, gboolean is_swapped);
/* Whether `cr` draws within such a widget. skin_draw() heeds that by itself. */
gboolean skin_sides_are_swapped(cairo_t *cr);

/* Why the built-in skin stands in for the chosen file, or NULL. */
const char *skin_get_problem(void);
/* Redraws the widget whenever the skin changes, and shows any problem in its GameWindow. */
void skin_watch(GtkWidget *widget);

/* The values of SETTING_SKIN, ending with NULL. */
typedef enum {
    SKIN_CHOICE_DEFAULT,
    SKIN_CHOICE_CONTRAST,
    SKIN_CHOICE_RETRO,
    SKIN_CHOICE_FILE,
} SkinChoice;
extern const char *const skin_choices[];

/* The file in the settings, in use or not; or NULL. */
char *skin_get_path(void);
/* Chooses this file, and reads it afresh. */
void skin_set_path(const char *path);
