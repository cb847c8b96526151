/* A guest's board as a picture, drawn to be read in a preview of half its size. */
#pragma once

#include <gio/gio.h>

#include "protocol/guest/board.h"

/* `done` is called on this thread; the board may go at once. */
void guest_picture_draw_async(const GuestBoard *board, GCancellable *cancellable,
                              GAsyncReadyCallback done, void *data);
/* The PNG file, or NULL if cancelled. */
GBytes *guest_picture_draw_finish(GAsyncResult *result);
