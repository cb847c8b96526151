/* The strip across the top of the room's window: how the tournament stands, and what to do next. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/room/lobby.h"

typedef struct TournamentBanner TournamentBanner;

/* It goes with its widget, which `lobby` must outlive. */
TournamentBanner *banner_new(Lobby *lobby);
GtkWidget *banner_widget(const TournamentBanner *self);
void banner_refresh(TournamentBanner *self);
/* Sounds, and tells the desktop what it says. A refresh does so for a new offer. */
void banner_call_player(TournamentBanner *self);
