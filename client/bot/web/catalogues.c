#include "client/bot/web/catalogues.h"

#include <stdlib.h>
#include <string.h>

/* The linker's --wrap sends calls of `function` to ours_..., which reaches GLib's as glibs_... */
#define WRAP(function)                                                                             \
    __typeof__(function) ours_##function __asm__("__wrap_" #function);                             \
    __typeof__(function) glibs_##function __asm__("__real_" #function)

WRAP(g_dgettext);
WRAP(g_dngettext);
WRAP(g_dpgettext);
WRAP(g_dpgettext2);

static _Thread_local const Catalogue *current;

void catalogue_enter(guint language)
{
    current = &catalogues[language];
}

void catalogue_leave(void)
{
    current = NULL;
}

static int compare(const void *original, const void *translation)
{
    return strcmp(original, ((const Translation *)translation)->original);
}

static const char *translate(const char *original, guint form, const char *english)
{
    const Translation *found = current->count ? bsearch(original, current->translations,
                                                        current->count, sizeof *found, compare)
                                              : NULL;
    return found && found->forms[form] ? found->forms[form] : english;
}

const char *ours_g_dgettext(const char *domain, const char *text)
{
    return current ? translate(text, 0, text) : glibs_g_dgettext(domain, text);
}

const char *ours_g_dngettext(const char *domain, const char *one, const char *many, gulong n)
{
    return current ? translate(one, current->form_for(n), n == 1 ? one : many)
                   : glibs_g_dngettext(domain, one, many, n);
}

const char *ours_g_dpgettext(const char *domain, const char *both, gsize offset)
{
    return current ? translate(both, 0, both + offset) : glibs_g_dpgettext(domain, both, offset);
}

const char *ours_g_dpgettext2(const char *domain, const char *context, const char *text)
{
    if (!current)
        return glibs_g_dpgettext2(domain, context, text);
    g_autofree char *both = g_strjoin("\4", context, text, NULL);
    return translate(both, 0, text);
}
