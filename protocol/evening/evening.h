/* One program's part in a room's evening, as a state machine that touches no socket, file or
 * clock. docs/reference/evening.md describes what it sends.
 *
 * Whoever drives it calls evening_set_time() before any event, and afterwards:
 *   evening_act()            signs what follows from the event, or from the time
 *   evening_unstored()       ->  evening_save(), and write it
 *   evening_next_message()   ->  send it
 *   evening_take_call()      ->  challenge that player
 *   evening_take_ending()    ->  tell the room who won
 *   evening_deadline()       ->  all this again at that time
 */
#pragma once

#include "protocol/evening/overview.h"
#include "protocol/game/level.h"

#define EVENING_NEVER G_MAXINT64
/* A player is out of a tournament after leaving an offer untaken, or being unheard, this long. */
#define EVENING_PATIENCE ((gint64)3 * 60 * 1000)

typedef struct Evening Evening;

/* Another occupant whose program takes part. */
typedef struct {
    char *nick;
    PublicKey key;
    gboolean is_busy;
    PublicKey ready_for; /* or zeros */
    const char *level;   /* a bot's, as one of opponent_level_names; NULL for a person */
} Companion;

/* One of our own duels that the room can watch. */
typedef struct {
    GameId id;
    Player me;
    const char *opponent; /* a nick, or NULL while it is in doubt */
    GameTerms terms;
    Outcome outcome;
    guint score[2];
} OwnDuel;

/* The tournament game that we are to play next. */
typedef struct {
    const char *opponent; /* a nick */
    gboolean we_start;
    gboolean we_are_ready;
    gboolean they_are_ready;
    guint round;
} GameOffer;

/* Where one of our duels stands in its tournament. */
typedef struct {
    const Tournament *tournament;
    const Standing *standing; /* ours */
    guint round;
    guint rounds;
    gboolean has_games_left;
} TournamentPlace;

typedef enum {
    UNSTORED_NOTHING,
    UNSTORED_OTHERS, /* facts that could be fetched again */
    UNSTORED_OWN,    /* to be stored before anything is sent */
} Unstored;

Evening *evening_new(const char *room, const PrivateKey *key);
/* NULL if a value is missing or wrong. */
Evening *evening_load(const char *room, GKeyFile *file, gint64 date);
void evening_free(Evening *evening);
/* `now` is milliseconds on a steady clock, and `date` is Unix seconds. */
void evening_set_time(Evening *evening, gint64 now, gint64 date);

/* Marks us as a bot. */
void evening_set_level(Evening *evening, OpponentLevel level);

/* The room. With `asks`, everyone who takes part is asked to say so. */
void evening_arrive(Evening *evening, const char *nick, gboolean asks);
void evening_depart(Evening *evening);
void evening_note_arrival(Evening *evening, const char *nick);
/* `new_nick` is NULL unless they only changed it. */
void evening_note_departure(Evening *evening, const char *nick, const char *new_nick);
/* The room has refused a private message, so what we asked may be lost. */
void evening_note_refusal(Evening *evening);
/* Any element that an occupant sent, by either way. FALSE if it is not for the evening. */
gboolean evening_receive(Evening *evening, const XmlNode *element, const char *nick);

/* Our own games. */
void evening_set_busy(Evening *evening, gboolean is_busy);
gboolean evening_is_busy(const Evening *evening);
void evening_note_duel(Evening *evening, const OwnDuel *duel);
/* A game that we deal for two members of the room. Its dealer and date are not read. */
void evening_note_table(Evening *evening, const DealtTable *table);

/* The player's choices, about evening_tournament(). Each does nothing when it is not allowed. */
gboolean evening_can_call(Evening *evening);
void evening_call(Evening *evening, const GameTerms *terms, guint places, gboolean with_bots);
gboolean evening_can_enter(Evening *evening);
void evening_enter(Evening *evening);
void evening_withdraw(Evening *evening);
gboolean evening_can_start(Evening *evening);
void evening_start(Evening *evening);
void evening_take_offer(Evening *evening);

/* What comes out. */
void evening_act(Evening *evening);
Unstored evening_unstored(const Evening *evening);
/* FALSE, with nothing written, if nothing of our own is left to keep. */
gboolean evening_save(Evening *evening, GKeyFile *file);
/* An element with `to` is for that nick; any other, for the room. */
XmlNode *evening_next_message(Evening *evening);
/* What others have asked for, to be sent when it delays nothing. */
gboolean evening_has_answer(const Evening *evening);
XmlNode *evening_next_answer(Evening *evening);
/* The last message before the program stops taking part; NULL outside the room. */
XmlNode *evening_farewell(Evening *evening);
/* Whether to challenge the offer's opponent now. */
gboolean evening_take_call(Evening *evening);
/* A tournament whose end we are to tell the room of now, or NULL. */
const Tournament *evening_take_ending(Evening *evening);
/* Whether that may yet fall to us. */
gboolean evening_awaits_telling(const Evening *evening);
gint64 evening_deadline(const Evening *evening);

/* Looking. What these give lasts until the next event. */
const PublicKey *evening_key(const Evening *evening);
const Overview *evening_overview(Evening *evening);
/* Of Companion. */
const GPtrArray *evening_company(const Evening *evening);
const Companion *evening_companion(const Evening *evening, const PublicKey *key);
/* The one that matters most to us: our own, one to join, or the latest. NULL if there is none. */
const Tournament *evening_tournament(Evening *evening);
/* The latest that started with us in it, or NULL. */
const Tournament *evening_own_tournament(Evening *evening);
/* Whether we are in a tournament that gathers or runs. */
gboolean evening_is_entered(Evening *evening);
gboolean evening_offer(Evening *evening, GameOffer *offer);
/* FALSE unless the duel counts in our own tournament. */
gboolean evening_place_of(Evening *evening, const GameId *duel, TournamentPlace *place);
/* Whether a challenge is the tournament game that we have agreed to play. */
gboolean evening_expects(Evening *evening, const char *nick, const GameTerms *terms);
/* Whether we have only just come, and may still lack the names or the latest tournament. */
gboolean evening_is_catching_up(const Evening *evening);
gboolean evening_is_full(const Evening *evening);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evening, evening_free)
