/* Names and sentences that the ladder's chat and its pages share. */
#pragma once

#define LADDER_TOP_PAGE "top"
#define LADDER_STATS_PAGE "stats"

/* How to be listed. */
const char *ladder_words_on_listing(void);
/* Under which name the reader is listed, if any, and how to change that. */
char *ladder_words_on_name(const char *name);
