/* The strip across the top of the room's window: how the tournament stands, and what to do next. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/room/lobby.h"

typedef struct Banner Banner;

/* It goes with its widget, which `lobby` must outlive. */
Banner *banner_new(Lobby *lobby);
GtkWidget *banner_widget(const Banner *self);
void banner_refresh(Banner *self);
/* Sounds, and tells the desktop what it says. A refresh does so for a new offer. */
void banner_call_player(Banner *self);
