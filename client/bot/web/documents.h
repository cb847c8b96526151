/* The files of page/, which are compiled in. HTML comes in the language of the moment. */
#pragma once

#include <glib.h>

#define TYPE_HTML "text/html; charset=utf-8"

/* A script, a style sheet or a picture; or NULL. */
const char *document_find(const char *name, const char **type);
char *document_board(const char *language);
/* `title` is text, and `body` is HTML. */
char *document_frame(const char *language, const char *title, const char *body);
