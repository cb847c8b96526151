#include "plugin/core/last-terms.h"

#include "base/settings.h"

GameTerms last_terms_get(void)
{
    GameTerms terms = GAME_TERMS_CLASSIC;
    for (Term term = 0; term < TERMS; term++) {
        g_autofree char *key = g_strconcat(SETTING_TERM_PREFIX, term_name(term), NULL);
        g_autofree char *value = settings_get_string(key, "");
        game_terms_set(&terms, term, g_strstrip(value), NULL);
    }
    return terms;
}

void last_terms_set(const GameTerms *terms)
{
    GameTerms last = last_terms_get();
    for (Term term = 0; term < TERMS; term++) {
        g_autofree char *key = g_strconcat(SETTING_TERM_PREFIX, term_name(term), NULL);
        if (!g_str_equal(game_terms_get(terms, term), game_terms_get(&last, term)))
            settings_set_string(key, game_terms_get(terms, term));
    }
}
