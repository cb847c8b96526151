/* The lines of a file that people type: comments start with # or ;, and values may be quoted.
 * These take valid UTF-8, may cut it short in place, and return a pointer into it. */
#pragma once

#include <glib.h>

/* Like g_strstrip, but also for the no-break spaces that come with text copied from the web. */
char *typed_trim(char *text);
/* Whether there is nothing in it but a comment. */
gboolean typed_is_blank(const char *text);
/* The name in a line such as "[name] # note", or NULL. */
char *typed_heading(char *line);
/* What stands between the quotes, or NULL if the value is not quoted. */
char *typed_unquote(char *value);
/* Drops quotes and a trailing comment. In a name, such as "photo #2.jpg", only a sign that stands
 * alone starts a comment. */
char *typed_value(char *value, gboolean is_name);
/* The value in quotes, newly allocated. */
char *typed_quote(const char *value);
