#include "client/bot/room/evening-player.h"

#include "client/bot/room/stand-in.h"
#include "client/bot/room/usher.h"
#include "client/bot/room/watch-chat.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/room/lobby.h"
#include "protocol/game/attributes.h"

/* An open challenge is left to the others in the room for this long. */
#define COURTESY_MS 30000
/* And so are the places in a tournament. */
#define PLACES_COURTESY_MS 60000

struct EveningPlayer {
    BotSession *bot_session;
    BotGames *games;
    Scorer *scorer;
    const RoomOption *room;
    Lobby *lobby;          /* NULL until we are in the room, and once --games have been played */
    Usher *usher;          /* with the lobby */
    WatchChat *watch_chat; /* likewise, where the bot has pages */
    Alarm *alarm;
    Alarm *entry_alarm;
    guint idle;
    gboolean holds_tournament;
    gboolean has_held_tournament;
    FactRef call; /* of the last tournament that gathered */
    gint64 called_at;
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

static void follow_own_tournament(EveningPlayer *player, Evening *evening)
{
    const Tournament *tournament = evening_own_tournament(evening);
    if (!tournament)
        return;
    if (tournament->stage == TOURNAMENT_RUNNING) {
        player->unprinted = tournament->start;
    } else if (tournament->stage == TOURNAMENT_FINISHED && !evening_is_catching_up(evening) &&
               !evening_is_busy(evening) && SAME_BYTES(&player->unprinted, &tournament->start)) {
        player->unprinted = (FactRef){0};
        print_table(evening, tournament);
    }
}

/* Whether anybody in the room is neither a bot nor among its players. */
static gboolean others_might_join(Lobby *lobby, const Tournament *tournament)
{
    const GPtrArray *company = evening_company(lobby_evening(lobby));
    g_autofree char *stand_in_mark = stand_in_nick_for("");
    guint settled = 0;
    for (guint i = 0; i < company->len; i++) {
        const Companion *companion = company->pdata[i];
        /* A stand-in's member is an occupant too. */
        if (tournament_find(tournament, &companion->key) != TOURNAMENT_NOBODY)
            settled += g_str_has_suffix(companion->nick, stand_in_mark) ? 2 : 1;
        else
            settled += companion->level != NULL;
    }
    return lobby_count_occupants(lobby) > settled;
}

static void enter(EveningPlayer *player, const Tournament *tournament)
{
    if (!SAME_BYTES(&player->call, &tournament->call)) {
        player->call = tournament->call;
        player->called_at = clock_now();
    }
    gint64 due = usher_is_seating(player->usher) ? clock_now() + DUEL_SECOND
                                                 : player->called_at + PLACES_COURTESY_MS;
    if (tournament->stage == TOURNAMENT_GATHERING && clock_now() < due &&
        others_might_join(player->lobby, tournament))
        alarm_set(player->entry_alarm, due);
    else
        lobby_choose(player->lobby, evening_enter);
}

/* After a restart, the tournament that it is still in is the one that --tournament asked for. */
static void take_part(EveningPlayer *player, Evening *evening)
{
    const Options *options = player->bot_session->options;
    const Tournament *tournament = evening_tournament(evening);
    GameOffer offer;
    player->has_held_tournament |= evening_is_entered(evening) && tournament &&
                                   SAME_BYTES(&tournament->organiser, evening_key(evening));
    if (!lobby_may_speak(player->lobby))
        return;
    if (evening_offer(evening, &offer) && !offer.we_are_ready)
        lobby_choose(player->lobby, evening_take_offer);
    if (evening_is_catching_up(evening) || fact_ref_is_set(&player->unprinted))
        return;
    if (evening_can_enter(evening))
        enter(player, evening_tournament(evening));
    else if (player->holds_tournament && !player->has_held_tournament && evening_can_call(evening))
        lobby_call_tournament(player->lobby, &options->terms, (guint)options->tournament, TRUE);
}

static void accept_open_challenge(EveningPlayer *player)
{
    Lobby *lobby = player->lobby;
    const GPtrArray *seeks = lobby_seeks(lobby);
    for (guint i = 0; i < seeks->len && !lobby_is_joining(lobby); i++) {
        const Seek *seek = seeks->pdata[i];
        g_autofree char *peer = g_strjoin("/", lobby_room(lobby), seek->nick, NULL);
        if (!bot_games_have_room_for(player->games, peer))
            continue;
        gint64 due = seek->seen_at + (lobby_count_occupants(lobby) > 1 ? COURTESY_MS : 0);
        if (usher_is_seating(player->usher))
            due = MAX(due, clock_now() + DUEL_SECOND);
        if (clock_now() < due)
            alarm_set(player->alarm, due);
        else
            lobby_accept(lobby, seek->nick, !player->bot_session->options->unwatched);
        return;
    }
}

static void act(void *data)
{
    EveningPlayer *player = data;
    player->idle = 0;
    if (!player->lobby)
        return;
    const Options *options = player->bot_session->options;
    Evening *evening = lobby_evening(player->lobby);
    follow_own_tournament(player, evening);
    if (!options->unwatched && !options->rival)
        take_part(player, evening);
    if (!fact_ref_is_set(&player->unprinted))
        accept_open_challenge(player);
    evening_player_review(player);
}

/* After the seats, so that the last game's line comes before the table. */
static void on_changed(void *data)
{
    EveningPlayer *player = data;
    if (!player->idle)
        player->idle = g_idle_add_once(act, player);
}

static void on_lobby(EveningPlayer *player, Lobby *lobby)
{
    if (player->lobby || g_strcmp0(lobby_room(lobby), player->room->address) != 0)
        return;
    player->lobby = g_object_ref(lobby);
    player->usher = usher_new(player->bot_session, player->room, lobby, player->scorer);
    if (player->bot_session->options->listen)
        player->watch_chat = watch_chat_new(player->bot_session, player->room->address);
    g_signal_connect_swapped(lobby, "changed", G_CALLBACK(on_changed), player);
}

static void let_go(EveningPlayer *player)
{
    if (!player->lobby)
        return;
    g_signal_handlers_disconnect_by_data(player->lobby, player);
    g_clear_pointer(&player->usher, usher_free);
    g_clear_pointer(&player->watch_chat, watch_chat_free);
    lobby_release(player->lobby);
    g_clear_object(&player->lobby);
}

gboolean evening_player_is_engaged(const EveningPlayer *player)
{
    return fact_ref_is_set(&player->unprinted);
}

void evening_player_review(EveningPlayer *player)
{
    const BotSession *bot_session = player->bot_session;
    if (bot_games_are_done(player->games) && !evening_player_is_engaged(player))
        let_go(player);
    else if (bot_rooms_see(bot_session->rooms, player->room->address) && !player->lobby)
        core_open_lobby(bot_session->core, bot_session_address(bot_session), player->room->address);
}

EveningPlayer *evening_player_new(BotSession *bot_session, BotGames *games, Scorer *scorer,
                                  const RoomOption *room)
{
    EveningPlayer *player = g_new0(EveningPlayer, 1);
    *player =
        (EveningPlayer){.bot_session = bot_session,
                        .games = games,
                        .scorer = scorer,
                        .room = room,
                        .holds_tournament = room->is_needed && bot_session->options->tournament,
                        .entry_alarm = alarm_new(on_changed, player),
                        .alarm = alarm_new(on_changed, player)};
    g_signal_connect_swapped(bot_session->core, "present-lobby", G_CALLBACK(on_lobby), player);
    return player;
}

void evening_player_free(EveningPlayer *player)
{
    g_signal_handlers_disconnect_by_data(player->bot_session->core, player);
    let_go(player);
    g_clear_handle_id(&player->idle, g_source_remove);
    alarm_free(player->alarm);
    alarm_free(player->entry_alarm);
    g_free(player);
}
