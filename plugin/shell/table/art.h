/* Text, colours and badges for drawing on a table. */
#pragma once

#include "plugin/shell/skin/skin.h"
#include "protocol/game/player.h"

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
/* A disc in the player's colour. The first player's is solid and the second's is a ring. */
void art_disc(cairo_t *cr, Player player, double x, double y, double radius, double alpha);
/* For a container that lays itself out: gives a child this area, or its least size if more. */
void art_place(GtkWidget *child, GdkRectangle area);
