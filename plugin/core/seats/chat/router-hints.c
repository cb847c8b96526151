/* What the router says outside a game, and how often. */
#include "plugin/core/seats/chat/router-internal.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/clock.h"

Tally *router_tally(GuestRouter *router, const char *sender)
{
    if (ABS(clock_now() - router->tallies_since) >= HOUR) {
        g_hash_table_remove_all(router->tallies);
        router->tallies_since = clock_now();
    }
    if (!g_hash_table_contains(router->tallies, sender) &&
        g_hash_table_size(router->tallies) < GUEST_SENDERS_PER_HOUR)
        g_hash_table_insert(router->tallies, g_strdup(sender), g_new0(Tally, 1));
    return g_hash_table_lookup(router->tallies, sender);
}

void router_hint(GuestRouter *router, const Visit *visit, const char *text)
{
    Tally *tally = router_tally(router, visit->speaker);
    if (tally &&
        (visit->input.meaning == GUEST_CONVERSATION ? tally->hints++ < GUEST_HINTS_PER_HOUR
                                                    : tally->answers++ < GUEST_ANSWERS_PER_HOUR))
        account_say(router->account, visit->line->kind, visit->line->peer, text);
}

static void add_word(GString *words, const char *word)
{
    if (word)
        g_string_append_printf(words, words->len ? _(", “%s”") : _("“%s”"),
                               guest_input_translate(word));
}

void router_explain(GuestRouter *router, const Visit *visit)
{
    const Rules *first = rules_nth(0);
    g_autoptr(GString) others = g_string_new(NULL);
    for (guint i = 0; i < first->variant_count; i++)
        add_word(others, i == first->small_variant ? NULL : first->variants[i].play_word);
    for (guint i = 1; rules_nth(i); i++)
        add_word(others, rules_nth(i)->play_word);
    /* Translators: a game, such as "MineField, a Minesweeper duel"; a word; a list of words. */
    g_autofree char *text =
        g_strdup_printf(_("In this chat I play %s. Write “%s” for a game. There is also %s."),
                        _(first->pitch), guest_input_word(GUEST_PLAY), others->str);
    g_autofree char *more = g_strjoin(
        "\n", text,
        _("“play easy” chooses my level. “play” with a person’s address, or with their nick in my "
          "room, invites them. “top” shows the ladder, and “stats” your own figures."),
        NULL);
    router_hint(router, visit, router->policy->may_invite ? more : text);
}
