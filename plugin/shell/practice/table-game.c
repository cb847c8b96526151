#include "plugin/shell/practice/table-game.h"

#include <stdlib.h>

#include "plugin/core/practice/practice.h"
#include "plugin/shell/app/app.h"
#include "protocol/signing.h"

#define EXIT_USAGE 2

char *table_game_level;

static void *load_openssl(void *unused)
{
    signer_free(signer_new(&(PrivateKey){0}));
    return NULL;
}

/* A game's first signature loads OpenSSL's tables, which can be done while GTK reads its theme. */
static gboolean open_display_to_play(void)
{
    GThread *loader = g_thread_new("openssl", load_openssl, NULL);
    gboolean is_open = app_need_display();
    g_thread_join(loader);
    return is_open;
}

int table_game_refuse(const GError *error)
{
    g_printerr("parlour: %s\n", error->message);
    return EXIT_USAGE;
}

int table_game_run(const Rules *rules, const char *field)
{
    g_autofree char *name = g_steal_pointer(&table_game_level);
    g_autoptr(GError) error = NULL;
    OpponentLevel level = OPPONENT_EASY;
    guint variant = 0;
    if ((name && !opponent_level_parse(name, &level, &error)) ||
        (field && !rules_parse_variant(rules, field, &variant, &error)))
        return table_game_refuse(error);
    if (!open_display_to_play())
        return EXIT_FAILURE;
    if (name)
        practice_choose_level(rules, level);
    if (field)
        practice_window_present_on(rules, variant);
    else
        practice_window_present(rules);
    return EXIT_SUCCESS;
}
