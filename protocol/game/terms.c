#include "protocol/game/terms.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "protocol/game/attributes.h"

#define MOST_CHOICES 4

static const struct {
    const char *name;
    const char *choices[MOST_CHOICES + 1];
} offered[TERMS] = {
    [TERM_FIELD] = {.name = "field"},
    [TERM_CLOCK] = {.name = "clock", .choices = {"0", "10", "30", "60"}},
    [TERM_BEST_OF] = {.name = "best-of", .choices = {"1", "3", "5"}},
};

const char *term_name(Term term)
{
    return offered[term].name;
}

const char *term_choice(const Rules *rules, Term term, guint index)
{
    if (term == TERM_FIELD)
        return index < rules->variant_count ? rules->variants[index].name : NULL;
    return offered[term].choices[MIN(index, MOST_CHOICES)];
}

static guint number_of(const char *choice)
{
    return (guint)g_ascii_strtoull(choice, NULL, 10);
}

const char *game_terms_get(const GameTerms *terms, Term term)
{
    if (term == TERM_FIELD)
        return terms->rules->variants[terms->variant].name;
    for (const char *const *choice = offered[term].choices; *choice; choice++) {
        if (number_of(*choice) == (term == TERM_CLOCK ? terms->clock : terms->best_of))
            return *choice;
    }
    return offered[term].choices[0];
}

void game_terms_set_game(GameTerms *terms, const Rules *rules)
{
    if (rules != terms->rules)
        terms->variant = 0;
    terms->rules = rules;
}

static gboolean set_clock(GameTerms *terms, const char *value, GError **error)
{
    g_autofree char *seconds = g_ascii_strdown(value, -1);
    if (g_str_has_suffix(seconds, "0s"))
        seconds[strlen(seconds) - 1] = '\0';
    if (g_str_equal(seconds, "none") || g_strv_contains(offered[TERM_CLOCK].choices, seconds)) {
        terms->clock = number_of(seconds);
        return TRUE;
    }
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                _("There is no clock of “%s”. Choose 10, 30 or 60 seconds, or 0 for none."), value);
    return FALSE;
}

gboolean game_terms_set(GameTerms *terms, Term term, const char *value, GError **error)
{
    if (term == TERM_FIELD)
        return rules_parse_variant(terms->rules, value, &terms->variant, error);
    if (term == TERM_CLOCK)
        return set_clock(terms, value, error);
    if (g_strv_contains(offered[term].choices, value)) {
        terms->best_of = number_of(value);
        return TRUE;
    }
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                _("There is no series of “%s” games. Choose best of 1, 3 or 5."), value);
    return FALSE;
}

static Term term_from_word(const char *word)
{
    word += strspn(word, "-");
    for (Term term = 0; term < TERMS; term++) {
        if (g_ascii_strcasecmp(word, term_name(term)) == 0)
            return term;
    }
    return g_ascii_strcasecmp(word, "best") == 0 ? TERM_BEST_OF : TERMS;
}

/* The game comes first wherever it stands, since the fields on offer depend on it. Its words are
 * blanked out. */
static gboolean take_game(GameTerms *terms, char **words, GError **error)
{
    for (char **word = words; *word; word++) {
        gboolean is_option = g_ascii_strcasecmp(*word + strspn(*word, "-"), "game") == 0;
        while (is_option && word[1]) {
            **word = '\0';
            if (**++word)
                break;
        }
        const Rules *rules = rules_parse(*word, is_option ? error : NULL);
        if (is_option && !rules)
            return FALSE;
        if (rules) {
            game_terms_set_game(terms, rules);
            **word = '\0';
        }
    }
    return TRUE;
}

gboolean game_terms_parse(GameTerms *terms, const char *words, GError **error)
{
    GameTerms parsed = *terms;
    Term named = TERMS;
    g_auto(GStrv) list = g_strsplit_set(words, " \t=,", -1);
    if (!take_game(&parsed, list, error))
        return FALSE;
    for (char **word = list; *word; word++) {
        if (!**word || (named == TERM_BEST_OF && g_ascii_strcasecmp(*word, "of") == 0))
            continue;
        if (named != TERMS) {
            if (!game_terms_set(&parsed, named, *word, error))
                return FALSE;
            named = TERMS;
        } else if (!game_terms_set(&parsed, TERM_FIELD, *word, NULL) &&
                   (named = term_from_word(*word)) == TERMS) {
            g_set_error(
                error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION,
                /* Translators: leave what follows the colon as it is typed. */
                _("“%s” is not a term. The terms are: --game GAME, --field classic|quick, --clock 0|10|30|60, --best-of 1|3|5"),
                *word);
            return FALSE;
        }
    }
    if (named != TERMS)
        return game_terms_set(&parsed, named, "", error);
    *terms = parsed;
    return TRUE;
}

gboolean game_terms_equal(const GameTerms *one, const GameTerms *other)
{
    for (Term term = 0; term < TERMS; term++) {
        if (game_terms_get(one, term) != game_terms_get(other, term))
            return FALSE;
    }
    return one->rules == other->rules;
}

gboolean game_terms_are_classic(const GameTerms *terms)
{
    return game_terms_equal(terms, &(GameTerms){.rules = terms->rules, .best_of = 1});
}

static char *describe_clock(guint seconds)
{
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%u second a move", "%u seconds a move", seconds), seconds);
}

char *term_choice_title(const Rules *rules, Term term, const char *choice)
{
    GameTerms terms = {.rules = rules, .best_of = 1};
    game_terms_set(&terms, term, choice, NULL);
    if (term == TERM_FIELD)
        return g_strdup(
            g_dpgettext2(GETTEXT_PACKAGE, "field", rules->variants[terms.variant].title));
    if (term == TERM_CLOCK)
        return terms.clock ? describe_clock(terms.clock) : g_strdup(_("No clock"));
    return terms.best_of > 1 ? g_strdup_printf(_("Best of %u"), terms.best_of)
                             : g_strdup(_("One game"));
}

char *game_terms_describe(const GameTerms *terms)
{
    g_autofree char *clock = terms->clock ? describe_clock(terms->clock) : g_strdup(_("no clock"));
    g_autofree char *series =
        terms->best_of > 1 ? g_strdup_printf(_("best of %u"), terms->best_of) : NULL;
    const Rules *rules = terms->rules;
    const char *form = rules->variant_count > 1 ? _(rules->variants[terms->variant].description)
                                                : rules_title(rules);
    return g_strjoin(", ", form, clock, series, NULL);
}

char *game_terms_describe_with_game(const GameTerms *terms)
{
    g_autofree char *line = game_terms_describe(terms);
    if (terms->rules->variant_count == 1)
        return g_steal_pointer(&line);
    return g_strdup_printf(_("%s: %s"), rules_title(terms->rules), line);
}

/* Another game always names its field: a program that knows only the first game ignores `game`
 * outside a challenge, but leaves alone what is on a field that it does not know. */
void game_terms_write(const GameTerms *terms, XmlNode *element)
{
    gboolean is_first_game = terms->rules == rules_nth(0);
    if (!is_first_game)
        xml_set(element, "game", terms->rules->id);
    for (Term term = 0; term < TERMS; term++) {
        const char *value = game_terms_get(terms, term);
        if (value != term_choice(terms->rules, term, 0) || (term == TERM_FIELD && !is_first_game))
            xml_set(element, term_name(term), value);
    }
}

gboolean game_terms_read_in(GameTerms *terms, const Rules *rules, const XmlNode *element)
{
    const Rules *named = xml_get(element, "game") ? rules_find(xml_get(element, "game")) : rules;
    *terms = (GameTerms){.rules = named ? named : rules, .best_of = 1};
    for (Term term = 0; term < TERMS; term++) {
        const char *value = xml_get(element, term_name(term));
        if (value && !(game_terms_set(terms, term, value, NULL) &&
                       g_str_equal(value, game_terms_get(terms, term))))
            return FALSE;
    }
    return named != NULL;
}

gboolean game_terms_read(GameTerms *terms, const XmlNode *element)
{
    return game_terms_read_in(terms, rules_nth(0), element);
}

Series series_after(Series series, const Outcome *outcome)
{
    if (outcome->ending == ENDING_NONE)
        return series;
    series.played++;
    if (outcome->winner != PLAYER_NONE)
        series.wins[outcome->winner]++;
    return series;
}

gboolean series_is_decided(Series series, guint best_of)
{
    guint lead = MAX(series.wins[0], series.wins[1]) - MIN(series.wins[0], series.wins[1]);
    return series.played >= best_of || lead > best_of - series.played;
}

Series series_swap_roles(Series series)
{
    return (Series){.played = series.played, .wins = {series.wins[1], series.wins[0]}};
}

void series_write(Series series, XmlNode *element)
{
    if (series.played == 0)
        return;
    attribute_set_number(element, "played", series.played);
    attribute_set_number(element, "a-wins", series.wins[PLAYER_A]);
    attribute_set_number(element, "b-wins", series.wins[PLAYER_B]);
}

gboolean series_read(Series *series, guint best_of, const XmlNode *element)
{
    guint64 played = 0;
    guint64 wins[2] = {0};
    if (xml_get(element, "played") &&
        !(attribute_get_number(element, "played", best_of, &played) &&
          attribute_get_number(element, "a-wins", played, &wins[PLAYER_A]) &&
          attribute_get_number(element, "b-wins", played - wins[PLAYER_A], &wins[PLAYER_B])))
        return FALSE;
    *series = (Series){.played = (guint)played, .wins = {(guint)wins[0], (guint)wins[1]}};
    return !series_is_decided(*series, best_of);
}
