/* A person in a disc: the avatar that the chat client has, or else their initials. */
#pragma once

#include <gtk/gtk.h>

/* Borrows its strings. Without an account or a peer it has initials. */
typedef struct {
    const char *account;
    const char *peer; /* a bare address or room/nick */
    const char *name;
} Face;

GtkWidget *face_new(const Face *face, int size);
void face_set(GtkWidget *widget, const Face *face);

/* For a widget that paints faces itself. It is drawn again when an avatar arrives. */
void face_follow(GtkWidget *widget);
/* Into the square from (0, 0). */
void face_draw(const Face *face, GtkWidget *widget, cairo_t *cr, double size);
