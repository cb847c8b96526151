/* A heading and some text that say what to learn. Its height is fixed, so that the buttons under
 * it stay where they are while the player steps through a game. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *lesson_card_new(void);
/* `about` names the click. It and `text` may be NULL. */
void lesson_card_show(GtkWidget *card, const char *about, const char *heading, const char *text);
