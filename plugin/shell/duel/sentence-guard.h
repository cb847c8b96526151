/* Keeps what a player writes on the field from being a move. Of typed text, only a move's whole
 * name and then Enter reaches the board as one. */
#pragma once

#include "plugin/shell/table/games.h"

/* Gives the keyboard to the chat's line and returns that; or NULL if there is none to write in. */
typedef GtkEntry *(*SentenceOutlet)(void *data);

/* The guard lasts as long as the board, whose scene this is. */
void sentence_guard_attach(GtkWidget *board, const Scene *scene, SentenceOutlet outlet, void *data);
