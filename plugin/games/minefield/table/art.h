/* What MineField draws that is not in the skin. */
#pragma once

#include "plugin/games/minefield/rules/field.h"
#include "plugin/shell/skin/skin.h"

/* A line of plain text. Where it is wider than its box it shrinks a little, then
 * takes more lines if the box has room for them, and then is cut. */
typedef struct {
    const char *text;
    double size; /* in pixels */
    gboolean bold;
    PangoAlignment align;
} ArtText;

/* In the current colour, centred from top to bottom of the box. Returns the width that it took. */
int art_text(GtkWidget *widget, cairo_t *cr, const ArtText *text, const GdkRectangle *box);

/* Sets the source to the colour of the widget's text. */
void art_use_ink(GtkWidget *widget, cairo_t *cr, double alpha);
/* To the colour behind text. */
void art_use_paper(GtkWidget *widget, cairo_t *cr);
/* To black or white, whichever reads better on the player's colour. */
void art_use_ink_on_player(cairo_t *cr, Player player);
void art_use_skin_colour(cairo_t *cr, SkinColour colour, double alpha);
void art_use_player_colour(cairo_t *cr, Player player, double alpha);

/* A few bold words on the player's colour, or for PLAYER_NONE on that of text. */
void art_pill(GtkWidget *widget, cairo_t *cr, const char *text, const GdkRectangle *box,
              Player player);
/* A skin's picture away from the board, with rounded corners. */
void art_badge(cairo_t *cr, SkinPicture picture, int x, int y, int size);
/* A mine that belongs to nobody. It stands out from any background. */
void art_mine(cairo_t *cr, double x, double y, double radius, gboolean pale);
/* The same in the current colour alone. */
void art_mine_shape(cairo_t *cr, double x, double y, double radius);
/* The game's icon, in the square from (0, 0) to (1, 1). */
void art_icon(cairo_t *cr);
GtkWidget *art_icon_new(int size);

/* A label for plain text with this style class, or NULL. It wraps, and reads from the left. */
GtkWidget *art_label_new(const char *style);
/* Hides the label for NULL. Unchanged text costs no layout. */
void art_label_set(GtkWidget *label, const char *text);
void art_add_class(GtkWidget *widget, const char *style);
/* For a container that lays itself out: gives a child this area, or its least size if more. */
void art_place(GtkWidget *child, GdkRectangle area);
