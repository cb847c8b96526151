/* Verdicts in words, for the review window and for `parlour replay --text --review`. */
#pragma once

#include "plugin/games/minefield/engine/verdict.h"

/* "best", "good", "inaccuracy", "mistake" or "blunder": for scripts. */
const char *verdict_words_keyword(Grade grade);
/* "Blunder: it cut the chance of winning from 48% to 21%." */
char *verdict_words_heading(const Verdict *verdict);
/* What was wrong, and what was better; or NULL. `field` is the one after the click. */
char *verdict_words_reason(const Verdict *verdict, const Field *field);
