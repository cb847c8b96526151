/* A board as text. */
#pragma once

#include "protocol/game/board.h"

/* What a small phone shows of a fenced block without wrapping. */
#define GUEST_BOARD_COLUMNS 32

/* Changes `text`, which may be NULL, in place. */
char *guest_make_plain(char *text);
/* A fenced block (XEP-0393), with no line break after it. */
char *board_to_text(const Board *board);
