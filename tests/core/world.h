/* Cores on a mock server with one room, on a clock that moves only when a test moves it. */
#pragma once

#include <gio/gio.h>

#include "base/jid.h"
#include "plugin/core/choices.h"
#include "plugin/core/clock.h"
#include "plugin/core/core.h"
#include "plugin/core/disk/store.h"
#include "plugin/core/room/lobby.h"
#include "tests/games/registered.h"

#define ROOM "games@rooms.test"
/* What is sent within one step of the clock crosses on the way. This is the step under a rate
 * limit. */
#define WORLD_LATENCY 20

typedef struct {
    char *address; /* full */
    char *bare;
    Core *core; /* NULL for a client without Parlour, or while the game process is down */
    CoreHost host;
    gboolean online;
    gboolean is_stranger;   /* in nobody's roster */
    gboolean is_deaf;       /* messages to it are lost */
    gboolean is_mute;       /* what it sends is lost */
    gboolean is_stalled;    /* its link holds everything, until user_resume_link() */
    GQueue held;            /* of stanza text, on the way to it */
    char *nick;             /* while in the room */
    gboolean shows_address; /* to the room's other occupants */
    gboolean is_visitor;
    gboolean is_member;
    gboolean is_forgotten; /* by the room, until it joins again */

    GPtrArray *matches; /* as presented */
    Lobby *lobby;
    RoomDuels *room_duels; /* opened with the lobby, as its window does */
    GString *notes;
    GString *problems;
    GString *chats;
    GPtrArray *sent; /* of stanza text */
} User;

typedef struct {
    gboolean passes_iq;  /* for the cores that start after this */
    const char *boot_id; /* of every machine; another one is a reboot */
    gboolean room_is_down;
    gboolean servers_are_parted; /* nothing passes between two domains */
    gboolean parting_bounces;    /* and the sender is told */
    const char *refusal;         /* the condition with which the room forbids something */
    GameTerms terms;             /* of the challenges to come */
    gboolean forbids_private;
    gboolean gives_occupant_ids;
    /* As with Prosody's mod_muc_limits: a message to everyone each 2 seconds, and 3 at once. Those
     * who join while this is not set are the room's members. */
    gboolean limits_rate;
    gint64 room_booked_until;
    guint refused_messages;
    GPtrArray *room_lines;
    guint delivered;
} World;

extern World world;

/* Registers a test that starts with an empty world and empty folders. */
void world_add_test(const char *path, void (*test)(void));
int world_main(int argc, char **argv, void (*add_tests)(void));

User *world_user(const char *address);
User *world_user_without_parlour(const char *address);
void user_connect(User *user);
void user_disconnect(User *user);
void user_resume_link(User *user);
void user_stop_core(User *user);
void user_start_core(User *user);
void user_join(User *user, const char *nick);
void user_leave(User *user);
void user_rename(User *user, const char *nick);
/* Sends raw text, as a modified client would. */
void user_send(User *user, const char *stanza);
/* The last sent stanza that holds `text`. */
const char *user_last_sent(const User *user, const char *text);
guint user_count_sent(const User *user, const char *text);

/* Delivers everything and runs the main loop dry. */
void world_settle(void);
void world_wait(gint64 milliseconds);
/* Every machine sleeps through this. */
void world_sleep(gint64 milliseconds);

/* While no core runs. */
void world_set_clock_back(gint64 milliseconds);

/* The match presented last. */
Match *user_match(const User *user);
const MatchView *user_view(const User *user);
/* Clicks the first closed cell, and delivers nothing. */
void user_click(User *user);

void world_challenge(User *from, const User *to);
void world_start_duel(User *a, User *b);
void world_start_room_duel(User *a, User *b, gboolean watchable);
/* Whoever is on turn clicks, until `clicks` more are done or the game is over. */
void world_play(Match *one, Match *other, guint clicks);
/* Plays on until it is this user's turn. */
void world_give_turn(User *to, User *other);
guint first_closed_cell(const Field *field);

#define assert_phase(user, wanted) g_assert_cmpint(user_view(user)->phase, ==, wanted)
#define assert_status(user, wanted) g_assert_cmpstr(user_view(user)->status, ==, wanted)
#define assert_contains(text, part)                                                                \
    g_assert_cmpstr(strstr((text), (part)) ? (part) : (text), ==, (part))
#define assert_same_field(one, other)                                                              \
    g_assert_cmpmem(position_field(&(one)->position)->cells, FIELD_MAX_CELLS,                      \
                    position_field(&(other)->position)->cells, FIELD_MAX_CELLS)
