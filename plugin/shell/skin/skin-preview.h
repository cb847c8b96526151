/* A scrap of a game, with every picture and colour of the skin in use. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *skin_preview_new(void);
