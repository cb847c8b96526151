/* The text of settings.ini, as people type it. Keys are those of settings.h. */
#pragma once

#include <glib.h>

#define SETTINGS_VERSION 1
#define SETTINGS_VERSION_KEY "parlour/version"

/* Each key, with all that follows its "=". `stray` gets the number of the first line that means
 * nothing, or 0. */
GHashTable *settings_text_parse(const char *text, int *stray);
gboolean settings_text_knows(const char *key);
/* The keys and the "[headings]" in the text that Parlour does not know, in their order. */
GStrv settings_text_find_unknown(const char *text);
/* What such a value stands for. `is_name` is as for typed_value(). */
char *settings_text_value(const char *typed, gboolean is_name);
/* The text with that key set. Every other line stays as it is, and so does the key's comment. */
char *settings_text_set(const char *text, const char *key, const char *value);
