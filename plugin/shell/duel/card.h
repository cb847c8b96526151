/* What the waiting window and an invitation have in common: a match that has not begun, with
 * a picture, who it is with, how it stands, and a row of buttons. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/choices.h"

/* The widgets of a card. The labels are for widgets_set_label(). */
typedef struct {
    GtkWidget *root;
    GtkWidget *heading;
    GtkWidget *address;
    GtkWidget *terms;
    GtkWidget *status;
    GtkWidget *note;
    GtkWidget *watchable; /* a check box */
    GtkWidget *buttons;
} Card;

Card card_new(const MatchView *view);
/* A hidden button that calls `clicked` with `data`. */
GtkWidget *card_add_button(const Card *card, const char *label, GCallback clicked, void *data);
void card_show_terms(const Card *card, const MatchView *view);
/* In a room, says whether it can watch; `choice` offers the check box instead. */
void card_show_watching(const Card *card, const MatchView *view, gboolean choice);
