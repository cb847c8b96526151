/* Takes from a typed line what people put around the words that they mean. */
#pragma once

#include <glib.h>

/* Without its quoted lines (XEP-0393), and without `nick`, which may be NULL, in front. */
char *typing_own_words(const char *text, const char *nick);
/* Whether it begins as a line to somebody does: "ann: …" or "@ann …". */
gboolean typing_names_somebody(const char *text);
/* In lower case and with ASCII digits, with no styling, emoji or punctuation but a question mark.
 * Words, and that mark, are parted by single spaces. */
char *typing_simplify(const char *text);
