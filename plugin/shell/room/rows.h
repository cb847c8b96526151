/* A framed list that is filled anew after each change. A row whose key comes again stays the same
 * widget, so that the focus, a press and a screen reader's place are kept. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/core/room/room-duels.h"

/* All is plain text, and only `key` and `title` are needed. */
typedef struct {
    const char *key;
    const char *rank;
    const char *title;
    const char *detail; /* under the title */
    const char *note;   /* after it */
    const char *figure;
    gboolean is_person; /* then it has a face */
    const char *nick;   /* whose avatar that shows, or NULL for the title's initials */
    gboolean is_own;
    /* The button, and a click on the row, activate `action` with the key as a string. */
    const char *button;
    const char *action;
    gboolean is_suggested;
} RowContent;

typedef struct Rows Rows;

/* It goes with its widget. `room` is where its people are, and must last while rows are added. */
Rows *rows_new(const char *name, RoomDuels *room);
GtkWidget *rows_widget(const Rows *rows);
void rows_add(Rows *rows, const RowContent *content);
/* Removes those that were not added since the last call. `if_empty` then shows in place of none. */
void rows_finish(Rows *rows, const char *if_empty);
