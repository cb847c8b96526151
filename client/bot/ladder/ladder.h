/* Everybody's rating in each game, and who has asked to be listed. See docs/reference/ladder.md.
 * A person is a bare address, which is stored only as a digest. Dates are Unix seconds. */
#pragma once

#include "client/bot/ladder/glicko.h"
#include "protocol/game/rules.h"

/* Against farming: the games of one pair that count in a day, and the most points that anybody
 * gains from one opponent, or loses to them, in all. */
#define LADDER_PAIR_GAMES_A_DAY 5
#define LADDER_PAIR_POINTS 250
#define LADDER_LONGEST_NAME 24

typedef struct Ladder Ladder;

typedef struct {
    const char *id; /* the same each time that this game is reported */
    const Rules *rules;
    const char *people[2];
    Player winner; /* PLAYER_NONE for a draw */
} LadderGame;

typedef struct {
    char *name; /* NULL unless they are listed */
    guint rank; /* among those who are, or 0 */
    Rating rating;
    guint wins;
    guint draws;
    guint losses;
} LadderRow;

/* A damaged file is set aside, and gives an empty ladder with `error` set. One that is newer, or
 * cannot be read, gives NULL. */
Ladder *ladder_open(const char *path, GError **error);
void ladder_free(Ladder *ladder);

/* Whether it counted. A change that cannot be saved sets `error`, and is saved with the next. */
gboolean ladder_count(Ladder *ladder, const LadderGame *game, gint64 date, GError **error);
/* Lists them under that name, or for NULL no longer. An error is a sentence for that person. */
gboolean ladder_set_name(Ladder *ladder, const char *person, const char *name, GError **error);

/* Of LadderRow, the best first: only those who are listed. */
GArray *ladder_top(const Ladder *ladder, const Rules *rules);
/* What their own page goes by, which nobody can guess; NULL if no game of theirs has counted. */
char *ladder_token(const Ladder *ladder, const char *person);
gboolean ladder_has_token(const Ladder *ladder, const char *token);
/* FALSE if they have not played that game. */
gboolean ladder_find(const Ladder *ladder, const Rules *rules, const char *token, LadderRow *row);

void ladder_row_clear(LadderRow *row);
guint ladder_row_games(const LadderRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ladder, ladder_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LadderRow, ladder_row_clear)
