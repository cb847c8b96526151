/* Names and sentences that the ladder's chat and its pages share. */
#pragma once

#define LADDER_TOP_PAGE "top"
#define LADDER_STATS_PAGE "stats"

#define LIST_WORDS NC_("guest types", "list me")
#define LIST_AS_WORDS NC_("guest types", "list me as")
#define UNLIST_WORDS NC_("guest types", "unlist me")

/* A page is in the browser's language, while the bot reads only its own and English. */
typedef enum {
    READ_IN_CHAT,
    READ_ON_PAGE,
} WhereRead;

/* How to be listed. */
char *ladder_words_on_listing(WhereRead where);
/* Under which name the reader is listed, if any, and how to change that. */
char *ladder_words_on_name(const char *name, WhereRead where);
