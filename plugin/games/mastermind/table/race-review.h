/* A race that has ended: each player's board, and the solo game's review of it. */
#pragma once

#include "protocol/game/record.h"

void race_review_open(Record *taken);
/* See docs/reference/mastermind.md. */
char *race_review_text(const Record *record, gboolean review, GError **error);
