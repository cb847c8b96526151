#include "plugin/core/seats/chat/input.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "plugin/core/seats/chat/dialogue/typing.h"

/* With its quotation, which may be a whole board. */
#define LONGEST_LINE 8000
/* "b5 for me" may be a move, and "meet me at b5" is talk. */
#define ATTEMPT_WORDS 3
#define ARGUMENT_WORDS 3

gboolean guest_moves_fit(const char *moves, const Position *position)
{
    const char *at = moves;
    do {
        Move move = 0;
        g_autofree char *why = NULL;
        if (position->rules->read_move(position, &at, &move, &why) == READ_NOTHING)
            return FALSE;
        at += *at == ' ';
    } while (*at);
    return TRUE;
}

static gboolean are_moves(const char *simple)
{
    gboolean fits = FALSE;
    for (guint i = 0; rules_nth(i) && !fits; i++) {
        Position start;
        position_start(&start, rules_nth(i), 0);
        fits = guest_moves_fit(simple, &start);
    }
    return fits;
}

static gboolean take_moves(GuestInput *input, GuestMeaning meaning, const char *simple)
{
    if (!*simple || strlen(simple) >= sizeof input->moves || !are_moves(simple))
        return FALSE;
    input->meaning = meaning;
    g_strlcpy(input->moves, simple, sizeof input->moves);
    return TRUE;
}

static guint count_words(const char *simple)
{
    guint count = *simple != '\0';
    for (const char *at = simple; *at; at++)
        count += *at == ' ';
    return count;
}

/* As a thumb does it: "ff6". */
static const char *skip_doubled_letter(const char *word)
{
    return word + (g_ascii_isalpha(word[0]) && word[0] == word[1]);
}

/* A bare number among other words is nearly always talk, so it takes a letter too. */
static gboolean take_stray_move(GuestInput *input, const char *simple)
{
    g_auto(GStrv) words = g_strsplit(simple, " ", -1);
    for (char **word = words; *word && count_words(simple) <= ATTEMPT_WORDS; word++) {
        if ((*word)[strspn(*word, "0123456789")] != '\0' &&
            take_moves(input, GUEST_ATTEMPT, skip_doubled_letter(*word)))
            return TRUE;
    }
    return FALSE;
}

/* Notes the game, if that word for it leaves less of the line than the best so far. */
static void try_game_word(const char *simple, const char *word, const GuestInput *game,
                          const char **rest, GuestInput *input)
{
    const char *after = guest_words_skip(simple, word);
    if (!after || (*rest && after <= *rest))
        return;
    *rest = after;
    input->rules = game->rules;
    input->variant = game->variant;
}

/* What follows `play` and the name of a game, or NULL. */
static const char *read_game(const char *simple, GuestInput *input)
{
    const char *rest = guest_words_skip_play(simple);
    GuestInput game = {0};
    for (guint i = 0; (game.rules = rules_nth(i)); i++) {
        for (game.variant = 0; game.variant < (int)game.rules->variant_count; game.variant++)
            try_game_word(simple, game.rules->variants[game.variant].play_word, &game, &rest,
                          input);
        game.variant = GUEST_ANY_VARIANT;
        try_game_word(simple, game.rules->play_word, &game, &rest, input);
    }
    return rest;
}

/* The end of `own` that became `rest`, since a nick or an address needs its dots and capitals. */
static void take_argument(GuestInput *input, const char *own, const char *rest)
{
    const char *argument = rest;
    for (const char *at = strchr(own, ' '); at && argument == rest; at = strchr(at + 1, ' ')) {
        g_autofree char *simple = typing_simplify(at);
        argument = g_str_equal(simple, rest) ? at : rest;
    }
    input->meaning = GUEST_PLAY_WITH;
    g_strlcpy(input->argument, argument, sizeof input->argument);
    g_strstrip(input->argument);
}

static gboolean take_play(GuestInput *input, const char *own, const char *simple)
{
    const char *rest = read_game(simple, input);
    if (rest && !*rest)
        input->meaning = GUEST_PLAY;
    else if (rest && (count_words(rest) <= ARGUMENT_WORDS || strchr(own, '@')))
        take_argument(input, own, rest);
    return input->meaning != GUEST_CONVERSATION;
}

static GuestMeaning read_emoji(const char *own)
{
    gboolean is_yes = strstr(own, "👍") || strstr(own, "👌") || strstr(own, "✅");
    gboolean is_no = strstr(own, "👎") || strstr(own, "❌");
    return is_yes == is_no ? GUEST_CONVERSATION : is_yes ? GUEST_YES : GUEST_NO;
}

static GuestMeaning read_word(const char *simple, const char *plain)
{
    /* A line of courtesies alone is a yes if it begins as one: "yes please". */
    g_autofree char *first = g_strndup(simple, strcspn(simple, " "));
    GuestMeaning meaning = guest_words_find(simple);
    return meaning != GUEST_CONVERSATION ? meaning : guest_words_find(*plain ? plain : first);
}

/* "Resign?" is a taunt, and "Yes?" no answer. */
static gboolean is_decision(GuestMeaning meaning)
{
    return meaning == GUEST_YES || meaning == GUEST_NO || meaning == GUEST_RESIGN ||
           meaning == GUEST_STOP;
}

static void read_own_words(GuestInput *input, const char *own)
{
    g_autofree char *simple = typing_simplify(own);
    gboolean is_question = g_str_has_suffix(simple, "?");
    for (gsize end = strlen(simple); end > 0 && strchr("? ", simple[end - 1]); end--)
        simple[end - 1] = '\0';
    g_autofree char *plain = guest_words_drop_courtesies(simple);
    g_autofree char *bare = guest_words_drop_hedges(plain);
    guint64 number = 0;
    if (g_ascii_string_to_unsigned(plain, 10, GUEST_LEAST_NUMBER, 10 * GUEST_LEAST_NUMBER - 1,
                                   &number, NULL)) {
        input->meaning = GUEST_NUMBER;
        input->number = (guint)number;
        return;
    }
    if (take_moves(input, is_question ? GUEST_ATTEMPT : GUEST_MOVES, plain))
        return;
    input->is_encore = guest_words_is_encore(plain);
    GuestMeaning meaning = *simple ? read_word(simple, plain) : read_emoji(own);
    if (meaning != GUEST_CONVERSATION)
        input->meaning = is_question && is_decision(meaning) ? GUEST_CONVERSATION : meaning;
    else if (!take_moves(input, GUEST_ATTEMPT, bare) && !take_play(input, own, plain) &&
             !typing_names_somebody(own))
        take_stray_move(input, plain);
}

GuestInput guest_input_read_as(const char *text, const char *nick)
{
    GuestInput input = {.meaning = GUEST_CONVERSATION, .variant = GUEST_ANY_VARIANT};
    if (strnlen(text, LONGEST_LINE) == LONGEST_LINE || !g_utf8_validate(text, -1, NULL))
        return input;
    g_autofree char *own = typing_own_words(text, nick);
    if (strlen(own) <= GUEST_INPUT_MAX_BYTES)
        read_own_words(&input, own);
    return input;
}

GuestInput guest_input_read(const char *text)
{
    return guest_input_read_as(text, NULL);
}

const char *guest_level_read(const char *argument)
{
    static const struct {
        const char *word;
        OpponentLevel level;
    } levels[] = {
        {NC_("guest types", "easy"), OPPONENT_EASY},
        {NC_("guest types", "medium"), OPPONENT_MEDIUM},
        {NC_("guest types", "greedy"), OPPONENT_GREEDY},
        {NC_("guest types", "expert"), OPPONENT_EXPERT},
        {NC_("guest types", "hard"), OPPONENT_EXPERT},
    };
    g_autofree char *simple = typing_simplify(argument);
    for (gsize i = 0; i < G_N_ELEMENTS(levels); i++) {
        if (g_strcmp0(guest_words_skip(simple, levels[i].word), "") == 0)
            return opponent_level_name(levels[i].level);
    }
    return NULL;
}
