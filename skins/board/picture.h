/* A board as a picture, drawn to be read in a preview of half its size. */
#pragma once

#include <gio/gio.h>

#include "protocol/game/board.h"

/* The board may go at once. `done` is called on this thread, with a GTask that returns the PNG file
 * as GBytes unless it was cancelled. */
void board_picture_draw(const Board *board, GCancellable *cancellable, GAsyncReadyCallback done,
                        void *data);
