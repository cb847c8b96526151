/* Counts the bot's answers to each sender, who may be a program that answers every message. */
#pragma once

#include <glib.h>

/* In ten minutes. */
#define ANSWERS_A_PERIOD 12

typedef struct AnswerLimit AnswerLimit;

AnswerLimit *answer_limit_new(void);
void answer_limit_free(AnswerLimit *limit);
/* Counts an answer, unless that sender or room has had `most` in this period. */
gboolean answer_limit_take(AnswerLimit *limit, const char *sender, guint most);
