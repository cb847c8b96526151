#include "client/bot/room/usher.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "client/bot/room/stand-in-list.h"
#include "client/bot/room/stand-in.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/room/room-lines.h"
#include "plugin/core/seats/chat/dialogue/typing.h"
#include "plugin/core/seats/chat/dialogue/words.h"

/* For this long after a challenge or a call, "me!" answers it. */
#define FRESH_TIME (2 * DUEL_MINUTE)
#define LONGEST_WORD 100
/* In a slow room, a challenge follows some seconds after the line that tells of it. */
#define LAG_TIME (12 * DUEL_SECOND)
#define MOST_REQUESTS 16
#define REFUSAL_INTERVAL (10 * DUEL_SECOND)

/* Translators: ways to answer "Who will play?", with commas between them. */
static const char volunteers[] =
    NC_("guest types", "me, I'll play, me I'll play, I will play, I'm in, count me in");

typedef struct {
    char *guest;
    gboolean says_join; /* and not only something that may mean it */
    gint64 until;
} Request;

struct Usher {
    BotSession *bot_session;
    const RoomOption *room;
    Lobby *lobby;
    Account *account;
    StandInList *stand_ins;
    GQueue requests; /* for which there is nothing to join yet */
    Alarm *alarm;
    gint64 refused_at;
};

static gboolean is_among(const char *simple, const char *list)
{
    g_autofree char *both = g_strjoin(",", list, guest_input_translate(list), NULL);
    g_auto(GStrv) entries = g_strsplit(both, ",", -1);
    gboolean is_there = FALSE;
    for (char **entry = entries; *entry && !is_there; entry++) {
        g_autofree char *each = typing_simplify(*entry);
        is_there = g_str_equal(each, simple);
    }
    return is_there;
}

/* When the latest thing that can be joined came up; 0 if there is none. */
static gint64 latest_opening(const Usher *usher)
{
    const GPtrArray *seeks = lobby_seeks(usher->lobby);
    const Tournament *tournament = evening_tournament(lobby_evening(usher->lobby));
    gint64 latest = seeks->len ? ((const Seek *)seeks->pdata[seeks->len - 1])->seen_at : 0;
    if (tournament && tournament->stage == TOURNAMENT_GATHERING &&
        tournament->count < tournament->places)
        latest = MAX(latest, tournament->date * DUEL_SECOND);
    return latest;
}

/* Their stand-in has gone since, with the bot or after waiting for them. */
static gboolean is_in_tournament(const Usher *usher, const char *nick)
{
    Evening *evening = lobby_evening(usher->lobby);
    const Tournament *tournament = evening_tournament(evening);
    g_autofree char *name = stand_in_nick_for(nick);
    gboolean is_in = FALSE;
    for (guint i = 0;
         tournament && tournament->stage <= TOURNAMENT_RUNNING && i < tournament->count; i++)
        is_in |= g_str_equal(overview_name(evening_overview(evening), &tournament->players[i].key),
                             name);
    return is_in;
}

static void refuse(Usher *usher, const char *guest, const char *reason)
{
    if (clock_now() < usher->refused_at + REFUSAL_INTERVAL)
        return;
    usher->refused_at = clock_now();
    account_say(usher->account, PEER_OCCUPANT, guest, reason);
}

static void request_free(void *request)
{
    g_free(((Request *)request)->guest);
    g_free(request);
}

/* FALSE while it has to wait. */
static gboolean serve(Usher *usher, const Request *request)
{
    gint64 opening = latest_opening(usher);
    gboolean has_seat = request->says_join
                            ? opening || is_in_tournament(usher, jid_resource(request->guest))
                            : clock_now() < opening + FRESH_TIME;
    if (!has_seat && clock_now() < request->until)
        return FALSE;
    if (has_seat && !stand_in_list_seat(usher->stand_ins, request->guest))
        refuse(usher, request->guest,
               _("Too many games are under way. Try again in a few minutes."));
    else if (!has_seat && request->says_join)
        refuse(usher, request->guest,
               _("Nobody is waiting for a game, and no tournament is open."));
    return TRUE;
}

static void serve_requests(void *data)
{
    Usher *usher = data;
    for (guint left = usher->requests.length; left > 0; left--) {
        Request *request = g_queue_pop_head(&usher->requests);
        if (serve(usher, request))
            request_free(request);
        else
            g_queue_push_tail(&usher->requests, request);
    }
    const Request *oldest = g_queue_peek_head(&usher->requests);
    alarm_set(usher->alarm, oldest ? oldest->until : ALARM_OFF);
}

static void on_heard(Usher *usher, const ChatLine *line)
{
    if (line->kind != PEER_ROOM || !line->nick || line->is_own || line->is_reaction ||
        !g_str_equal(line->peer, usher->room->address) || strlen(line->text) > LONGEST_WORD ||
        !bot_rooms_is_dealer(usher->bot_session->rooms, line->peer))
        return;
    g_autofree char *own = typing_own_words(line->text, lobby_nick(usher->lobby));
    g_autofree char *simple = typing_simplify(own);
    g_autofree char *plain = guest_words_drop_courtesies(simple);
    gboolean says_join = is_among(plain, ROOM_JOIN_WORD);
    if ((!says_join && !is_among(plain, volunteers)) || usher->requests.length == MOST_REQUESTS)
        return;
    Request request = {g_strjoin("/", line->peer, line->nick, NULL), says_join,
                       clock_now() + LAG_TIME};
    g_queue_push_tail(&usher->requests, g_memdup2(&request, sizeof request));
    serve_requests(usher);
}

Usher *usher_new(BotSession *bot_session, const RoomOption *room, Lobby *lobby, Scorer *scorer)
{
    Usher *usher = g_new(Usher, 1);
    MatchList *matches = core_matches(bot_session->core, bot_session_address(bot_session));
    *usher = (Usher){.bot_session = bot_session,
                     .room = room,
                     .lobby = lobby,
                     .account = match_list_account(matches),
                     .alarm = alarm_new(serve_requests, usher),
                     .stand_ins = stand_in_list_new(bot_session, room, scorer)};
    g_signal_connect_swapped(usher->account, "heard", G_CALLBACK(on_heard), usher);
    g_signal_connect_swapped(lobby, "changed", G_CALLBACK(serve_requests), usher);
    return usher;
}

void usher_free(Usher *usher)
{
    g_signal_handlers_disconnect_by_data(usher->account, usher);
    g_signal_handlers_disconnect_by_data(usher->lobby, usher);
    g_queue_clear_full(&usher->requests, request_free);
    alarm_free(usher->alarm);
    stand_in_list_free(usher->stand_ins);
    g_free(usher);
}

gboolean usher_is_seating(const Usher *usher)
{
    return stand_in_list_is_seating(usher->stand_ins);
}
