/* What the bot prints: results to standard output, and everything else to standard error. */
#pragma once

#include "protocol/game/record.h"

/* One line. The words may be a stranger's, and the reader a terminal. */
G_GNUC_PRINTF(1, 2) void report(const char *format, ...);
void report_result(const Position *position, Outcome outcome);
