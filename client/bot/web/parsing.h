/* All that the web site reads: from browsers, and from its operator. */
#pragma once

#include "plugin/core/seats/page/link-list.h"
#include "plugin/core/seats/page/page-visit.h"

typedef struct {
    char token[TOKEN_DIGITS + 1];
    char key[TOKEN_DIGITS + 1]; /* or empty */
} Pass;

extern const char *const page_verb_names[PAGE_VERBS];

/* "TOKEN" or "TOKEN.KEY"; `header` may be NULL. */
gboolean parse_pass(const char *header, Pass *pass);
/* "VERB GAME MOVES MOVE" */
gboolean parse_choice(const char *body, PageChoice *choice);
/* The index of the one of `languages` that an Accept-Language header likes best, or 0. */
guint parse_language(const char *header, const char *const *languages);

/* "127.0.0.1:8080" or "[::1]:8080". */
GSocketAddress *parse_listen_address(const char *text, GError **error);
/* It comes back ending in a slash. */
char *parse_site_url(const char *text, GError **error);
