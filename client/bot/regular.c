#include "client/bot/regular.h"

#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/room/lobby.h"
#include "protocol/attributes.h"

/* An open challenge is left to the others in the room for this long. */
#define COURTESY_MS 10000

struct Regular {
    Station *station;
    Tables *tables;
    Lobby *lobby; /* NULL until we are in the room, and once --games have been played */
    Alarm *alarm;
    guint idle;
    gboolean has_held_tournament;
    FactRef unprinted; /* the start of the tournament whose table we owe */
};

static void print_table(Evening *evening, const Tournament *tournament)
{
    for (guint i = 0; i < tournament->count; i++) {
        const Standing *row = &tournament->table[i];
        g_autofree char *points = points_to_text(row->halves);
        g_print("%u %s %s\n", row->rank, points,
                overview_name(evening_overview(evening), &row->key));
    }
}

static void follow_own_tournament(Regular *regular, Evening *evening)
{
    const Tournament *tournament = evening_own_tournament(evening);
    if (!tournament)
        return;
    if (tournament->stage == TOURNAMENT_RUNNING) {
        regular->unprinted = tournament->start;
    } else if (tournament->stage == TOURNAMENT_FINISHED && !evening_is_catching_up(evening) &&
               !evening_is_busy(evening) && SAME_BYTES(&regular->unprinted, &tournament->start)) {
        regular->unprinted = (FactRef){0};
        print_table(evening, tournament);
    }
}

/* After a restart, the tournament that it is still in is the one that --tournament asked for. */
static void take_part(Regular *regular, Evening *evening)
{
    const Options *options = regular->station->options;
    const Tournament *tournament = evening_tournament(evening);
    GameOffer offer;
    regular->has_held_tournament |= evening_is_entered(evening) && tournament &&
                                    SAME_BYTES(&tournament->organiser, evening_key(evening));
    if (!lobby_may_speak(regular->lobby))
        return;
    if (evening_offer(evening, &offer) && !offer.we_are_ready)
        lobby_choose(regular->lobby, evening_take_offer);
    if (evening_is_catching_up(evening) || fact_ref_is_set(&regular->unprinted))
        return;
    if (evening_can_enter(evening))
        lobby_choose(regular->lobby, evening_enter);
    else if (options->tournament && !regular->has_held_tournament && evening_can_call(evening))
        lobby_call_tournament(regular->lobby, &options->terms, (guint)options->tournament);
}

static void accept_open_challenge(Regular *regular)
{
    Lobby *lobby = regular->lobby;
    const GPtrArray *seeks = lobby_seeks(lobby);
    for (guint i = 0; i < seeks->len && !lobby_is_joining(lobby); i++) {
        const Seek *seek = seeks->pdata[i];
        g_autofree char *peer = g_strjoin("/", lobby_room(lobby), seek->nick, NULL);
        if (!tables_have_room_for(regular->tables, peer))
            continue;
        gint64 due = seek->seen_at + (lobby_count_occupants(lobby) > 1 ? COURTESY_MS : 0);
        if (clock_now() < due)
            alarm_set(regular->alarm, due);
        else
            lobby_accept(lobby, seek->nick, !regular->station->options->unwatched);
        return;
    }
}

static void act(void *data)
{
    Regular *regular = data;
    regular->idle = 0;
    if (!regular->lobby)
        return;
    const Options *options = regular->station->options;
    Evening *evening = lobby_evening(regular->lobby);
    follow_own_tournament(regular, evening);
    if (!options->unwatched && !options->rival)
        take_part(regular, evening);
    if (!fact_ref_is_set(&regular->unprinted))
        accept_open_challenge(regular);
    regular_review(regular);
}

/* After the seats, so that the last game's line comes before the table. */
static void on_changed(void *data)
{
    Regular *regular = data;
    if (!regular->idle)
        regular->idle = g_idle_add_once(act, regular);
}

static void on_lobby(Regular *regular, Lobby *lobby)
{
    if (regular->lobby || g_strcmp0(lobby_room(lobby), regular->station->options->room) != 0)
        return;
    regular->lobby = g_object_ref(lobby);
    g_signal_connect_swapped(lobby, "changed", G_CALLBACK(on_changed), regular);
}

static void let_go(Regular *regular)
{
    if (!regular->lobby)
        return;
    g_signal_handlers_disconnect_by_data(regular->lobby, regular);
    lobby_release(regular->lobby);
    g_clear_object(&regular->lobby);
}

gboolean regular_is_engaged(const Regular *regular)
{
    return fact_ref_is_set(&regular->unprinted);
}

void regular_review(Regular *regular)
{
    const Station *station = regular->station;
    if (tables_are_done(regular->tables) && !regular_is_engaged(regular))
        let_go(regular);
    else if (station->seated && !regular->lobby)
        core_open_lobby(station->core, station_address(station), station->options->room);
}

Regular *regular_new(Station *station, Tables *tables)
{
    Regular *regular = g_new0(Regular, 1);
    *regular =
        (Regular){.station = station, .tables = tables, .alarm = alarm_new(on_changed, regular)};
    g_signal_connect_swapped(station->core, "present-lobby", G_CALLBACK(on_lobby), regular);
    return regular;
}

void regular_free(Regular *regular)
{
    g_signal_handlers_disconnect_by_data(regular->station->core, regular);
    let_go(regular);
    g_clear_handle_id(&regular->idle, g_source_remove);
    alarm_free(regular->alarm);
    g_free(regular);
}
