/* Keeps what a player writes on the field from being a move. Of typed text, only a cell's whole
 * name and then Enter reaches the board as one. */
#pragma once

#include <gtk/gtk.h>

/* Gives the keyboard to the chat's line and returns that; or NULL if there is none to write in. */
typedef GtkEntry *(*SentenceOutlet)(void *data);

/* `board` is a BoardGrid, and the guard lasts as long. */
void sentence_guard_attach(GtkWidget *board, SentenceOutlet outlet, void *data);
