#include "plugin/games/mastermind/rules/game.h"

#include <string.h>

const char *const mastermind_level_ids[] = {"beginner", "amateur", "professional", "expert", NULL};

MastermindSetup mastermind_random_setup(MastermindLevel level, GRand *random)
{
    MastermindSetup setup = {.level = level};
    setup.secret = (Code)g_rand_int_range(random, 0, CODE_COUNT);
    setup.salt = g_rand_int_range(random, 0, MASTERMIND_SALTS);
    return setup;
}

Mastermind mastermind_start(MastermindSetup setup)
{
    Mastermind game = {.setup = setup};
    for (int place = 0; place < CODE_PEGS; place++)
        game.draft[place] = MASTERMIND_NO_PEG;
    return game;
}

Mastermind mastermind_start_daily(const char *date, guint32 seed)
{
    Mastermind game =
        mastermind_start((MastermindSetup){.secret = (Code)(seed % CODE_COUNT),
                                           .level = MASTERMIND_EXPERT,
                                           .salt = (int)(seed / CODE_COUNT % MASTERMIND_SALTS)});
    g_strlcpy(game.day, date, sizeof game.day);
    return game;
}

gboolean mastermind_equal(const Mastermind *a, const Mastermind *b)
{
    return a->setup.secret == b->setup.secret && a->setup.level == b->setup.level &&
           a->setup.salt == b->setup.salt && a->helped == b->helped && a->given_up == b->given_up &&
           a->guess_count == b->guess_count &&
           memcmp(a->guesses, b->guesses, (size_t)a->guess_count * sizeof(Code)) == 0 &&
           memcmp(a->draft, b->draft, sizeof a->draft) == 0 &&
           memcmp(a->held, b->held, sizeof a->held) == 0;
}

int mastermind_columns(MastermindLevel level)
{
    return MASTERMIND_MAX_GUESSES - (int)level;
}

MastermindState mastermind_state(const Mastermind *game)
{
    if (game->guess_count > 0 && game->guesses[game->guess_count - 1] == game->setup.secret)
        return MASTERMIND_WON;
    if (game->given_up || game->guess_count == mastermind_columns(game->setup.level))
        return MASTERMIND_LOST;
    return MASTERMIND_PLAYING;
}

static gboolean is_playing(const Mastermind *game)
{
    return mastermind_state(game) == MASTERMIND_PLAYING;
}

gboolean mastermind_is_under_way(const Mastermind *game)
{
    return is_playing(game) && (game->guess_count > 0 || mastermind_pegs_set(game) > 0);
}

CodeScore mastermind_answer(const Mastermind *game, int column)
{
    return code_score(game->guesses[column], game->setup.secret);
}

int mastermind_pegs_set(const Mastermind *game)
{
    int set = 0;
    for (int place = 0; place < CODE_PEGS; place++)
        set += game->draft[place] != MASTERMIND_NO_PEG;
    return set;
}

static gboolean takes_input(const Mastermind *game, int place)
{
    return is_playing(game) && place >= 0 && place < CODE_PEGS;
}

static void empty_place(Mastermind *game, int place)
{
    game->draft[place] = MASTERMIND_NO_PEG;
    game->held[place] = FALSE;
}

gboolean mastermind_set_peg(Mastermind *game, int place, int colour)
{
    if (!takes_input(game, place) || colour < MASTERMIND_NO_PEG || colour >= CODE_COLOURS)
        return FALSE;
    if (colour == MASTERMIND_NO_PEG)
        empty_place(game, place);
    else
        game->draft[place] = colour;
    return TRUE;
}

gboolean mastermind_set_draft(Mastermind *game, Code code)
{
    if (!is_playing(game))
        return FALSE;
    for (int place = 0; place < CODE_PEGS; place++) {
        int colour = code_peg(code, place);
        /* The player held a peg, not the one that replaces it. */
        game->held[place] = game->held[place] && game->draft[place] == colour;
        game->draft[place] = colour;
    }
    return TRUE;
}

gboolean mastermind_toggle_hold(Mastermind *game, int place)
{
    if (!takes_input(game, place) || game->draft[place] == MASTERMIND_NO_PEG)
        return FALSE;
    game->held[place] = !game->held[place];
    return TRUE;
}

gboolean mastermind_evaluate(Mastermind *game)
{
    if (!is_playing(game) || mastermind_pegs_set(game) < CODE_PEGS)
        return FALSE;
    game->guesses[game->guess_count++] = code_from_pegs(game->draft);
    for (int place = 0; place < CODE_PEGS; place++) {
        if (!game->held[place] || !is_playing(game))
            empty_place(game, place);
    }
    return TRUE;
}

gboolean mastermind_give_up(Mastermind *game)
{
    if (!is_playing(game))
        return FALSE;
    for (int place = 0; place < CODE_PEGS; place++)
        empty_place(game, place);
    game->given_up = TRUE;
    return TRUE;
}

int mastermind_contradiction(const Mastermind *game, Code code)
{
    for (int column = 0; column < game->guess_count; column++) {
        CodeScore would_be = code_score(game->guesses[column], code);
        if (!code_score_equal(would_be, mastermind_answer(game, column)))
            return column;
    }
    return -1;
}

static guint keep_with_black(Code *codes, guint count, Code guess, int black)
{
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        Code code = codes[i];
        codes[kept] = code;
        kept += code_black(guess, code) == black;
    }
    return kept;
}

static guint keep_with_answer(Code *codes, guint count, Code guess, CodeScore answer)
{
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        Code code = codes[i];
        codes[kept] = code;
        kept += code_score_equal(code_score(guess, code), answer);
    }
    return kept;
}

GArray *mastermind_fitting_codes(const Mastermind *game)
{
    GArray *fitting = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Code)), CODE_COUNT);
    Code *codes = &g_array_index(fitting, Code, 0);
    guint count = CODE_COUNT;
    for (guint i = 0; i < count; i++)
        codes[i] = (Code)i;
    /* The black dots rule out most codes for little work. */
    for (int column = 0; column < game->guess_count; column++) {
        int black = mastermind_answer(game, column).black;
        count = keep_with_black(codes, count, game->guesses[column], black);
    }
    for (int column = 0; column < game->guess_count; column++) {
        CodeScore answer = mastermind_answer(game, column);
        count = keep_with_answer(codes, count, game->guesses[column], answer);
    }
    return g_array_set_size(fitting, count);
}
