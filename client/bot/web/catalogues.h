/* Speaks each browser's language. gettext has one language for a process, and only where its locale
 * is installed; so the catalogues are compiled in, and the linker sends GLib's look-ups here. */
#pragma once

#include <glib.h>

typedef struct {
    const char *original; /* after its context and "\4", if it has one */
    const char *forms[3];
} Translation;

typedef struct {
    const Translation *translations; /* in the order of strcmp() */
    gsize count;
    guint (*form_for)(gulong n);
} Catalogue;

/* embed-catalogues.py writes these two. English is first, and the names end with NULL. */
extern const char *const catalogue_languages[];
extern const Catalogue catalogues[];

/* Between these two, all that this thread translates is in that language. */
void catalogue_enter(guint language);
void catalogue_leave(void);
