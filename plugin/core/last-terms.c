#include "plugin/core/last-terms.h"

#include "base/settings.h"

GameTerms last_terms_in(const Rules *rules)
{
    GameTerms terms = {.rules = rules, .best_of = 1};
    for (Term term = 0; term < TERMS; term++) {
        g_autofree char *key = g_strconcat(SETTING_TERM_PREFIX, term_name(term), NULL);
        g_autofree char *value = settings_get_string(key, "");
        game_terms_set(&terms, term, g_strstrip(value), NULL);
    }
    return terms;
}

GameTerms last_terms_get(void)
{
    g_autofree char *id = settings_get_string(SETTING_DUEL_GAME, "");
    const Rules *rules = rules_parse(g_strstrip(id), NULL);
    return last_terms_in(rules ? rules : rules_nth(0));
}

gboolean last_terms_with(const char *words, GameTerms *terms, GError **error)
{
    GameTerms named = GAME_TERMS_CLASSIC;
    if (!game_terms_parse(&named, words, error))
        return FALSE;
    *terms = last_terms_in(named.rules);
    return game_terms_parse(terms, words, error);
}

void last_terms_set(const GameTerms *terms)
{
    GameTerms last = last_terms_in(terms->rules);
    for (Term term = 0; term < TERMS; term++) {
        g_autofree char *key = g_strconcat(SETTING_TERM_PREFIX, term_name(term), NULL);
        if (!g_str_equal(game_terms_get(terms, term), game_terms_get(&last, term)))
            settings_set_string(key, game_terms_get(terms, term));
    }
    if (terms->rules != last_terms_get().rules)
        settings_set_string(SETTING_DUEL_GAME, terms->rules->id);
}
