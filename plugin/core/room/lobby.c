/* Drives one Evening and one room's Seeks: gives them the time, the disk, the room and our matches.
 */
#include "plugin/core/room/lobby-list.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/seat.h"
#include "plugin/core/pairing/challenges.h"
#include "plugin/core/room/evening-file.h"
#include "plugin/core/room/replays.h"
#include "plugin/core/room/room-lines.h"
#include "plugin/core/room/seeks.h"
#include "plugin/core/seats/chat/room-table.h"
#include "plugin/core/seats/wire/lenders.h"

/* A lobby that nobody looks at stays this long, for the opponent's result or a latecomer's fetch.
 */
#define LINGER_TIME (4 * DUEL_SECOND)
#define LAZY_STORE_TIME (2 * DUEL_SECOND)
/* A copy for each of more would hold up our own clicks. */
#define PRIVATE_COPIES 24

enum {
    CHANGED,
    WANTS_WINDOW,
    DORMANT,
    REPLAY,
    SIGNALS,
};

struct _Lobby {
    GObject parent;
    Account *account;
    MatchList *matches; /* NULL once detached */
    const Policy *policy;
    char *room;
    Evening *evening;
    Seeks *seeks;
    Replays *replays;
    Alarm *alarm;
    gboolean is_shown;
    gboolean has_shown_offer;
    gboolean room_has_old_state; /* waiting for its turn, while newer ones go privately */
    gint64 lingers_until;
    gint64 store_at;
    gint64 woke_at; /* the last sleep that the evening has been told of */
    char *storage_error;
};

static guint signals[SIGNALS];

G_DEFINE_FINAL_TYPE(Lobby, lobby, G_TYPE_OBJECT)

static void lobby_finalize(GObject *object)
{
    Lobby *lobby = PARLOUR_LOBBY(object);
    seeks_free(lobby->seeks);
    evening_free(lobby->evening);
    g_object_unref(lobby->account);
    g_free(lobby->storage_error);
    g_free(lobby->room);
    G_OBJECT_CLASS(lobby_parent_class)->finalize(object);
}

static void lobby_class_init(LobbyClass *class)
{
    static const char *const names[REPLAY] = {"changed", "wants-window", "dormant"};
    G_OBJECT_CLASS(class)->finalize = lobby_finalize;
    for (guint i = 0; i < REPLAY; i++)
        signals[i] = g_signal_new(names[i], LOBBY_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
    signals[REPLAY] = g_signal_new("replay", LOBBY_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_POINTER);
}

/* By room. */
static GHashTable *lobbies_of(Account *account)
{
    GHashTable *lobbies = g_object_get_data(G_OBJECT(account), "lobbies");
    if (!lobbies) {
        lobbies = g_hash_table_new(g_str_hash, g_str_equal);
        g_object_set_data_full(G_OBJECT(account), "lobbies", lobbies,
                               (GDestroyNotify)g_hash_table_unref);
    }
    return lobbies;
}

static const Membership *membership(const Lobby *lobby)
{
    return account_room(lobby->account, lobby->room);
}

static Evening *evening_now(Lobby *lobby)
{
    evening_set_time(lobby->evening, clock_now(), clock_now() / 1000);
    return lobby->evening;
}

void lobby_wake(Lobby *lobby)
{
    if (lobby->matches)
        alarm_set(lobby->alarm, 0);
}

static void linger(Lobby *lobby)
{
    lobby->lingers_until = clock_now() + LINGER_TIME;
}

/* An evening goes on without a disk, and only a restart would then lose our place in it. */
static void store(Lobby *lobby)
{
    g_autoptr(GError) error = NULL;
    lobby->store_at = DUEL_NEVER;
    if (evening_unstored(lobby->evening) == UNSTORED_NOTHING)
        return;
    g_clear_pointer(&lobby->storage_error, g_free);
    if (!evening_file_write(lobby->account, lobby->room, lobby->evening, &error))
        lobby->storage_error = g_strdup(error->message);
}

static gboolean room_holds(const Lobby *lobby, const char *name)
{
    return account_room_holds(lobby->account, lobby->room, name);
}

static gboolean speaks_privately(const Lobby *lobby)
{
    return account_spares_room(lobby->account, lobby->room) &&
           evening_company(lobby->evening)->len <= PRIVATE_COPIES;
}

/* Those who take part, and those who should: our opponents, and whoever is missed. */
static void send_to_company(Lobby *lobby, const XmlNode *state)
{
    g_autoptr(GHashTable) addresses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GPtrArray *company = evening_company(lobby->evening);
    for (guint i = 0; i < company->len; i++) {
        const Companion *companion = company->pdata[i];
        g_hash_table_add(addresses, g_strjoin("/", lobby->room, companion->nick, NULL));
    }
    const GPtrArray *matches = match_list_all(lobby->matches);
    for (guint i = 0; i < matches->len; i++) {
        const MatchView *view = match_view(matches->pdata[i]);
        if (lobby_cares_for(matches->pdata[i]) && g_str_equal(view->room, lobby->room))
            g_hash_table_add(addresses, g_strdup(view->peer));
    }
    if (xml_get(state, "missing"))
        g_hash_table_add(addresses, g_strjoin("/", lobby->room, xml_get(state, "missing"), NULL));
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, addresses);
    for (char *address; g_hash_table_iter_next(&iter, (gpointer *)&address, NULL);) {
        if (jid_resource(address) && presence_has(account_presence(lobby->account), address))
            account_send(lobby->account, state, ROUTE_PRIVATE, address);
    }
}

static void send_element(Lobby *lobby, XmlNode *element)
{
    g_autoptr(XmlNode) owned = element;
    const Membership *room = membership(lobby);
    const char *to = xml_get(element, "to");
    if (!room || !element)
        return;
    if (to && !room->forbids_private) {
        g_autofree char *address = g_strjoin("/", lobby->room, to, NULL);
        account_send(lobby->account, element, ROUTE_PRIVATE, address);
    } else if (membership_may_speak(room) && speaks_privately(lobby)) {
        send_to_company(lobby, element);
        if (attribute_flag(element, "ask"))
            room_duels_ask_room(lobby->account, lobby->room, element);
        else
            lobby->room_has_old_state = room_holds(lobby, "evening");
    } else if (membership_may_speak(room) || attribute_flag(element, "ask")) {
        room_duels_ask_room(lobby->account, lobby->room, element);
    }
}

/* What waits for the room cannot be brought up to date, so no more is made until it has left. */
static gboolean must_hold_back(const Lobby *lobby)
{
    return room_holds(lobby, "evening") && !speaks_privately(lobby);
}

static void store_and_send(Lobby *lobby)
{
    Evening *evening = lobby->evening;
    if (evening_unstored(evening) == UNSTORED_OWN || clock_now() >= lobby->store_at)
        store(lobby);
    else if (evening_unstored(evening) == UNSTORED_OTHERS)
        lobby->store_at = MIN(lobby->store_at, clock_now() + LAZY_STORE_TIME);
    for (XmlNode *element; !must_hold_back(lobby) && (element = evening_next_message(evening));)
        send_element(lobby, element);
    /* A guest's board waits for more allowance than this does, and would never get it. */
    Pacer *pacer = account_pacer(lobby->account);
    while (evening_has_answer(evening) && !room_holds(lobby, "facts") &&
           !pacer_has_waiters(pacer) && pacer_has_spare(pacer))
        send_element(lobby, evening_next_answer(evening));
}

gboolean match_keeps_player_busy(Match *match)
{
    const MatchView *view = match_view(match);
    gboolean is_between_games =
        view->series_goes_on || (view->series.played > 0 && view->phase < MATCH_PLAYING);
    return match_is_attended(match) && !view->by_chat &&
           (view->phase == MATCH_PLAYING || is_between_games);
}

static gboolean is_on_show(const MatchView *view)
{
    return view->watchable && (view->phase == MATCH_PLAYING || view->phase == MATCH_OVER);
}

gboolean lobby_cares_for(Match *match)
{
    const MatchView *view = match_view(match);
    return is_on_show(view) || (view->open_challenge && view->phase == MATCH_CALLING);
}

static void follow_table(Lobby *lobby, Match *match)
{
    const MatchView *view = match_view(match);
    if (!room_table_is(match) || g_strcmp0(view->room, lobby->room) != 0 ||
        (view->phase != MATCH_PLAYING && view->phase != MATCH_OVER))
        return;
    const guint8 *score = view->position.standing.score;
    evening_note_table(lobby->evening, &(DealtTable){
                                           .duel = duel_state(match_duel(match))->id,
                                           .terms = view->terms,
                                           .names = {view->names[PLAYER_A], view->names[PLAYER_B]},
                                           .outcome = view->outcome,
                                           .score = {score[PLAYER_A], score[PLAYER_B]},
                                       });
}

/* Whether any of them still needs us. */
static gboolean follow_matches(Lobby *lobby)
{
    const GPtrArray *matches = match_list_all(lobby->matches);
    gboolean is_busy = FALSE;
    gboolean is_needed = FALSE;
    for (guint i = 0; i < matches->len; i++) {
        Match *match = matches->pdata[i];
        const MatchView *view = match_view(match);
        is_busy |= match_keeps_player_busy(match);
        follow_table(lobby, match);
        if (!is_on_show(view) || !g_str_equal(view->room, lobby->room))
            continue;
        is_needed |= match_keeps_player_busy(match);
        evening_note_duel(lobby->evening,
                          &(OwnDuel){
                              .id = duel_state(match_duel(match))->id,
                              .me = view->me,
                              .opponent = view->peer_present ? jid_resource(view->peer) : NULL,
                              .terms = view->terms,
                              .outcome = view->outcome,
                              .score = {view->position.standing.score[PLAYER_A],
                                        view->position.standing.score[PLAYER_B]},
                          });
    }
    evening_set_busy(lobby->evening, is_busy);
    return is_needed;
}

static RoomBot find_bot(const Lobby *lobby)
{
    if (lobby->policy->pages || lenders_are_in(lobby->account, lobby->room))
        return ROOM_BOT_SEATS_AND_SHOWS;
    const GPtrArray *company = evening_company(lobby->evening);
    gboolean is_there = lobby->policy->computer != NULL;
    for (guint i = 0; i < company->len; i++)
        is_there |= ((const Companion *)company->pdata[i])->level != NULL;
    return is_there ? ROOM_BOT_SEATS : ROOM_HAS_NO_BOT;
}

static void call_opponent(Lobby *lobby)
{
    GameOffer offer;
    if (!evening_take_call(lobby->evening) || !evening_offer(lobby->evening, &offer))
        return;
    g_autofree char *address = g_strjoin("/", lobby->room, offer.opponent, NULL);
    /* Through the room, which works whatever it forbids, unless that is the slow way. */
    Terms terms = {.game = evening_tournament(lobby->evening)->terms,
                   .watchable = TRUE,
                   .is_public = !account_spares_room(lobby->account, lobby->room)};
    challenge_send_quietly(lobby->matches, PEER_OCCUPANT, address, terms);
}

static void tell_player(Lobby *lobby)
{
    GameOffer offer;
    gboolean has_offer = evening_offer(lobby->evening, &offer);
    gboolean is_news = has_offer && !lobby->has_shown_offer;
    lobby->has_shown_offer = has_offer;
    if (is_news && !lobby->is_shown && !lobby->policy->no_display)
        g_signal_emit(lobby, signals[WANTS_WINDOW], 0);
    g_signal_emit(lobby, signals[CHANGED], 0);
}

static gboolean has_work(Lobby *lobby)
{
    return lobby->is_shown || evening_awaits_telling(lobby->evening) ||
           room_holds(lobby, "evening") || seeks_own(lobby->seeks) ||
           seeks_is_joining(lobby->seeks) || evening_has_answer(lobby->evening) ||
           evening_is_catching_up(lobby->evening) ||
           (membership(lobby) && !lobby->policy->no_display && evening_is_entered(lobby->evening));
}

static void work(void *data)
{
    g_autoptr(Lobby) lobby = g_object_ref(data);
    Evening *evening = evening_now(lobby);
    /* Nobody was silent while we slept: it was we who did not hear. */
    if (lobby->woke_at != clock_woke_at()) {
        lobby->woke_at = clock_woke_at();
        evening_depart(evening);
        lobby_greet(lobby);
    }
    if (lobby->room_has_old_state && !room_holds(lobby, "evening") && membership(lobby)) {
        lobby->room_has_old_state = FALSE;
        evening_arrive(evening, membership(lobby)->nick, FALSE);
    }
    seeks_work(lobby->seeks, find_bot(lobby));
    gboolean is_needed = follow_matches(lobby);
    evening_act(evening);
    store_and_send(lobby);
    call_opponent(lobby);
    const Tournament *ended = evening_take_ending(evening);
    if (ended)
        lobby_post_table(lobby, ended);

    gint64 deadline = MIN(evening_deadline(evening), seeks_deadline(lobby->seeks));
    if (must_hold_back(lobby))
        deadline = MAX(deadline, clock_now() + DUEL_SECOND);
    if (is_needed || has_work(lobby)) {
        lobby->lingers_until = DUEL_NEVER;
    } else if (lobby->lingers_until == DUEL_NEVER) {
        linger(lobby);
    } else if (clock_now() >= lobby->lingers_until) {
        store(lobby);
        send_element(lobby, evening_farewell(evening));
        g_signal_emit(lobby, signals[DORMANT], 0);
        return;
    }
    alarm_set(lobby->alarm, MIN(deadline, MIN(lobby->store_at, lobby->lingers_until)));
    tell_player(lobby);
}

static void lobby_init(Lobby *lobby)
{
    lobby->alarm = alarm_new(work, lobby);
    lobby->store_at = lobby->lingers_until = DUEL_NEVER;
    lobby->woke_at = clock_woke_at();
}

static void follow_membership(Lobby *lobby, gboolean asks)
{
    const Membership *room = membership(lobby);
    if (room)
        evening_arrive(evening_now(lobby), room->nick, asks);
    else
        evening_depart(evening_now(lobby));
    lobby_wake(lobby);
}

static void on_replay_found(const Record *record, void *lobby)
{
    g_signal_emit(lobby, signals[REPLAY], 0, record);
}

Lobby *lobby_new(Account *account, MatchList *matches, const Policy *policy, const char *room)
{
    Lobby *lobby = g_object_new(LOBBY_TYPE, NULL);
    lobby->account = g_object_ref(account);
    lobby->matches = matches;
    lobby->policy = policy;
    lobby->room = g_strdup(room);
    lobby->evening = evening_file_read(account, room);
    lobby->seeks = seeks_new(account, matches, room);
    lobby->replays = replays_new(account, lobby->room, lobby->evening, on_replay_found, lobby);
    if (policy->computer)
        evening_set_level(lobby->evening, policy->computer->level);
    g_hash_table_insert(lobbies_of(account), lobby->room, lobby);
    /* Woken only to answer, it asks nothing: that would wake the next one. */
    follow_membership(lobby, evening_is_entered(evening_now(lobby)));
    return lobby;
}

void lobby_detach(Lobby *lobby)
{
    store(lobby);
    lobby->matches = NULL;
    g_hash_table_remove(lobbies_of(lobby->account), lobby->room);
    g_clear_pointer(&lobby->replays, replays_free);
    g_clear_pointer(&lobby->alarm, alarm_free);
}

void lobby_greet(Lobby *lobby)
{
    follow_membership(lobby, TRUE);
}

void lobby_receive(Lobby *lobby, const XmlNode *element, const Origin *origin)
{
    const char *nick = jid_resource(origin->from);
    gboolean is_ours = evening_receive(evening_now(lobby), element, nick) ||
                       replays_receive(lobby->replays, element, nick);
    if (is_ours && attribute_flag(element, "ask"))
        seeks_repeat_own(lobby->seeks);
    if (is_ours && (attribute_flag(element, "ask") || xml_get(element, "to")))
        lobby->lingers_until = DUEL_NEVER;
    if (is_ours || seeks_receive(lobby->seeks, element, origin))
        lobby_wake(lobby);
}

void lobby_notice(Lobby *lobby, const PeerEvent *event)
{
    const char *nick = event->from ? jid_resource(event->from) : NULL;
    seeks_notice(lobby->seeks, event);
    if (event->kind == EVENT_SELF) {
        follow_membership(lobby, TRUE);
    } else if (event->kind == EVENT_BOUNCE) {
        evening_note_refusal(evening_now(lobby));
        follow_membership(lobby, FALSE);
    } else if (nick && event->kind == EVENT_ARRIVAL) {
        evening_note_arrival(evening_now(lobby), nick);
    } else if (nick) {
        evening_note_departure(evening_now(lobby), nick,
                               event->renamed ? jid_resource(event->renamed) : NULL);
    }
    lobby_wake(lobby);
}

void lobby_show(Lobby *lobby)
{
    lobby->is_shown = TRUE;
    lobby_wake(lobby);
}

gboolean lobby_is_shown(const Lobby *lobby)
{
    return lobby->is_shown;
}

void lobby_release(Lobby *lobby)
{
    Match *own = seeks_own(lobby->seeks);
    if (own && !match_is_attended(own))
        match_cancel(own);
    lobby->is_shown = FALSE;
    lobby_wake(lobby);
}

const char *lobby_room(Lobby *lobby)
{
    return lobby->room;
}

const char *lobby_nick(Lobby *lobby)
{
    return membership(lobby) ? membership(lobby)->nick : NULL;
}

gboolean lobby_may_speak(Lobby *lobby)
{
    return lobby->matches && membership(lobby) && membership_may_speak(membership(lobby));
}

guint lobby_count_occupants(Lobby *lobby)
{
    g_autoptr(GPtrArray) occupants = presence_list(account_presence(lobby->account), lobby->room);
    guint others = 0;
    for (guint i = 0; i < occupants->len; i++)
        others += g_strcmp0(jid_resource(occupants->pdata[i]), lobby_nick(lobby)) != 0;
    return others;
}

const char *lobby_trouble(Lobby *lobby)
{
    if (!membership(lobby))
        return _("You are not in the room.");
    if (!lobby_may_speak(lobby))
        return _("You have no voice in this room. You can watch, and accept a challenge, but not "
                 "wait for a game or play for the table.");
    if (evening_is_full(lobby->evening))
        return _("This room’s list of results is full. New ones count again as old ones lapse.");
    return lobby->storage_error ? lobby->storage_error : seeks_mishap(lobby->seeks);
}

RoomDuels *lobby_open_room_duels(Lobby *lobby)
{
    RoomDuels *duels = room_duels_new(lobby->account, lobby->room);
    room_duels_follow_scores(duels);
    return duels;
}

void lobby_show_conversation(Lobby *lobby)
{
    account_show_conversation(lobby->account, PEER_ROOM, lobby->room);
}

const GPtrArray *lobby_seeks(Lobby *lobby)
{
    return seeks_list(lobby->seeks);
}

Match *lobby_own_seek(Lobby *lobby)
{
    return seeks_own(lobby->seeks);
}

gboolean lobby_is_joining(Lobby *lobby)
{
    return seeks_is_joining(lobby->seeks);
}

void lobby_seek(Lobby *lobby, const GameTerms *terms, gboolean watchable)
{
    if (lobby_may_speak(lobby))
        seeks_post(lobby->seeks, terms, watchable);
    lobby_wake(lobby);
}

void lobby_accept(Lobby *lobby, const char *nick, gboolean watchable)
{
    if (lobby->matches)
        seeks_accept(lobby->seeks, nick, watchable);
    lobby_wake(lobby);
}

void lobby_challenge(Lobby *lobby, const char *nick, const GameTerms *terms, gboolean watchable)
{
    g_autofree char *address = g_strjoin("/", lobby->room, nick, NULL);
    if (lobby->matches)
        challenge_send(lobby->matches, PEER_OCCUPANT, address, NULL,
                       (Terms){.game = *terms, .watchable = watchable}, PLAYER_A);
}

Evening *lobby_evening(Lobby *lobby)
{
    return lobby->evening;
}

void lobby_choose(Lobby *lobby, void (*choice)(Evening *evening))
{
    if (lobby_may_speak(lobby))
        choice(evening_now(lobby));
    lobby_wake(lobby);
}

void lobby_call_tournament(Lobby *lobby, const GameTerms *terms, guint places, gboolean with_bots)
{
    if (!lobby_may_speak(lobby) || !evening_can_call(evening_now(lobby)))
        return;
    evening_call(lobby->evening, terms, places, with_bots);
    lobby_wake(lobby);
    g_autofree char *line = room_line_call(lobby_nick(lobby), terms, find_bot(lobby));
    account_tell_room(lobby->account, lobby->room, line);
}

void lobby_post_table(Lobby *lobby, const Tournament *tournament)
{
    g_autofree char *line = room_line_table(evening_overview(lobby->evening), tournament);
    if (line && lobby_may_speak(lobby))
        account_tell_room(lobby->account, lobby->room, line);
}

void lobby_ask_for_replay(Lobby *lobby, const GameId *duel)
{
    if (lobby->matches)
        replays_ask(lobby->replays, duel);
}

Transcript *lobby_open_transcript(Lobby *lobby)
{
    return transcript_open(lobby->account, PEER_ROOM, lobby->room);
}

Lobby *lobby_of_match(Match *match)
{
    Account *account = match_get_seat(match, SEAT_OWN)->account;
    const char *room = match_view(match)->room;
    return account && room ? g_hash_table_lookup(lobbies_of(account), room) : NULL;
}
