/* The terms of a duel that a player chooses: its game and field, its clock and the length of its
 * series. */
#pragma once

#include "base/xml.h"
#include "protocol/game/outcome.h"

typedef struct {
    const Rules *rules;
    guint variant;
    guint clock;   /* seconds for each move, or 0 */
    guint best_of; /* games */
} GameTerms;

/* The only terms that the first version of the protocol knows. */
#define GAME_TERMS_CLASSIC ((GameTerms){.rules = rules_nth(0), .best_of = 1})

typedef enum {
    TERM_FIELD,
    TERM_CLOCK,
    TERM_BEST_OF,
    TERMS,
} Term;

/* "field", "clock", "best-of": in commands, settings and on the wire. */
const char *term_name(Term term);
/* The values on offer in that game, and NULL past the last. The classic one is first. */
const char *term_choice(const Rules *rules, Term term, guint index);
/* One of those for a player to read, as a new string: "Quick", "30 seconds a move". */
char *term_choice_title(const Rules *rules, Term term, const char *choice);

/* One of term_choice(). */
const char *game_terms_get(const GameTerms *terms, Term term);
/* Takes a value as people type it. Fails with a G_OPTION_ERROR that lists those on offer. */
gboolean game_terms_set(GameTerms *terms, Term term, const char *value, GError **error);
/* Another game starts on its first field. */
void game_terms_set_game(GameTerms *terms, const Rules *rules);
/* Changes the terms that are named in "--game four", "--field quick --clock=30", "quick clock 30
 * best of 3" or the like. On failure none is changed. */
gboolean game_terms_parse(GameTerms *terms, const char *words, GError **error);

gboolean game_terms_equal(const GameTerms *one, const GameTerms *other);
/* Whether no term differs from its first choice, in whichever game. */
gboolean game_terms_are_classic(const GameTerms *terms);
/* A new, translated line: "Quick field, 30 seconds a move, best of 3". A game with one
 * variant has its title in the variant's place. */
char *game_terms_describe(const GameTerms *terms);
/* The same with the title in any case, for a list in which games are mixed. */
char *game_terms_describe_with_game(const GameTerms *terms);

/* As attributes. A classic term is left out. */
void game_terms_write(const GameTerms *terms, XmlNode *element);
/* FALSE if one is not on offer. */
gboolean game_terms_read(GameTerms *terms, const XmlNode *element);
/* The same where the game is known, and so need not be named. */
gboolean game_terms_read_in(GameTerms *terms, const Rules *rules, const XmlNode *element);

/* How a series stands. All zero before its first game. */
typedef struct {
    guint played;
    guint wins[2];
} Series;

/* `outcome` may be that of a game still in play. */
Series series_after(Series series, const Outcome *outcome);
/* Whether all games are played, or those that are left cannot change who leads. */
gboolean series_is_decided(Series series, guint best_of);
/* By the roles of the next game. */
Series series_swap_roles(Series series);
void series_write(Series series, XmlNode *element);
/* FALSE unless it is one that has a game left. */
gboolean series_read(Series *series, guint best_of, const XmlNode *element);
