#include "plugin/core/room/seeks.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/pairing/challenges.h"
#include "plugin/core/pairing/invitations.h"
#include "plugin/core/room/room-lines.h"

#define SEEKS_LIMIT 100
#define REPEAT_INTERVAL (2 * DUEL_SECOND)
/* Changing the terms again and again must not flood the chat. */
#define LINE_INTERVAL DUEL_MINUTE
#define CONFIRMATION_TIME (10 * DUEL_SECOND)

typedef struct {
    Seek seek;
    XmlNode *challenge;
    GameId id;
    gint64 expires_at; /* DUEL_NEVER for one that stands */
} Posted;

struct Seeks {
    Account *account;
    MatchList *matches;
    char *room;
    GPtrArray *posted;

    Match *own;
    Terms announced; /* with `announced_id`, what the room last heard of it */
    GameId announced_id;
    gint64 repeat_at;
    gint64 repeated_at;
    gint64 line_allowed_at;

    Match *joining;
    gint64 joining_until;
    gboolean waits_again; /* we gave up our own challenge for that one */
    char *mishap;
};

static void posted_free(Posted *posted)
{
    g_free(posted->seek.nick);
    xml_free(posted->challenge);
    g_free(posted);
}

Seeks *seeks_new(Account *account, MatchList *matches, const char *room)
{
    Seeks *seeks = g_new0(Seeks, 1);
    *seeks = (Seeks){
        .account = account,
        .matches = matches,
        .room = g_strdup(room),
        .posted = g_ptr_array_new_with_free_func((GDestroyNotify)posted_free),
        .repeat_at = DUEL_NEVER,
    };
    return seeks;
}

void seeks_free(Seeks *seeks)
{
    g_clear_object(&seeks->own);
    g_clear_object(&seeks->joining);
    g_ptr_array_unref(seeks->posted);
    g_free(seeks->mishap);
    g_free(seeks->room);
    g_free(seeks);
}

static Posted *find(const Seeks *seeks, const char *nick)
{
    for (guint i = 0; i < seeks->posted->len; i++) {
        Posted *posted = seeks->posted->pdata[i];
        if (g_str_equal(posted->seek.nick, nick))
            return posted;
    }
    return NULL;
}

static gboolean take_challenge(Seeks *seeks, const Message *challenge, const char *nick)
{
    CloseReason refusal;
    Posted *posted = find(seeks, nick);
    if (!attribute_flag(challenge->element, "open") || !xml_is(challenge->element, "nick", nick) ||
        (!posted && seeks->posted->len == SEEKS_LIMIT))
        return FALSE;
    g_autoptr(Duel) duel = duel_new_invitation(challenge, clock_now(), &refusal);
    if (!duel)
        return FALSE;
    if (!posted) {
        posted = g_new0(Posted, 1);
        posted->seek = (Seek){.nick = g_strdup(nick), .seen_at = clock_now()};
        g_ptr_array_add(seeks->posted, posted);
    }
    const DuelState *state = duel_state(duel);
    xml_free(posted->challenge);
    posted->challenge = xml_copy(challenge->element);
    posted->id = state->id;
    posted->seek.terms = state->terms.game;
    posted->seek.watchable = state->terms.watchable;
    posted->expires_at =
        attribute_flag(challenge->element, "standing") ? DUEL_NEVER : state->expires_at;
    return TRUE;
}

gboolean seeks_receive(Seeks *seeks, const XmlNode *element, const Origin *origin)
{
    const char *nick = jid_resource(origin->from);
    if (g_str_equal(element->name, "waiting"))
        element = xml_child(element, NULL, NS_DUEL);
    Message message;
    if (origin->route != ROUTE_ROOM || !element || !message_read(element, &message))
        return FALSE;
    if (message.kind == MESSAGE_CHALLENGE)
        return take_challenge(seeks, &message, nick);
    Posted *posted = message.kind == MESSAGE_CANCEL ? find(seeks, nick) : NULL;
    return posted && SAME_BYTES(&posted->id, &message.id) &&
           g_ptr_array_remove(seeks->posted, posted);
}

/* A challenge is signed with its nick, so one who takes another sends it anew. */
gboolean seeks_notice(Seeks *seeks, const PeerEvent *event)
{
    if (event->kind == EVENT_DEPARTURE && jid_resource(event->from))
        return g_ptr_array_remove(seeks->posted, find(seeks, jid_resource(event->from)));
    if (event->kind != EVENT_SELF)
        return FALSE;
    if (!account_room(seeks->account, seeks->room))
        g_ptr_array_set_size(seeks->posted, 0);
    seeks_repeat_own(seeks);
    return TRUE;
}

void seeks_repeat_own(Seeks *seeks)
{
    if (seeks->own)
        seeks->repeat_at = MAX(clock_now(), seeks->repeated_at + REPEAT_INTERVAL);
}

static void say_line(Seeks *seeks, const GameTerms *terms, const char *nick, RoomBot bot)
{
    if (clock_now() < seeks->line_allowed_at)
        return;
    seeks->line_allowed_at = clock_now() + LINE_INTERVAL;
    g_autofree char *line = room_line_waiting(nick, terms, bot);
    account_tell_room(seeks->account, seeks->room, line);
}

/* Wrapped, it starts no game process and opens no invitation. */
static void announce_own(Seeks *seeks, RoomBot bot)
{
    const Membership *room = account_room(seeks->account, seeks->room);
    if (!seeks->own || !room) {
        seeks->repeat_at = DUEL_NEVER;
        return;
    }
    const DuelState *state = duel_state(match_duel(seeks->own));
    gboolean is_new = !SAME_BYTES(&state->id, &seeks->announced_id);
    if (is_new)
        say_line(seeks, &state->terms.game, room->nick,
                 state->terms.watchable ? bot : MIN(bot, ROOM_BOT_SEATS));
    if (state->terms.is_quiet && is_new)
        seeks->repeat_at = 0;
    seeks->announced_id = state->id;
    seeks->announced = state->terms;
    if (clock_now() < seeks->repeat_at)
        return;
    XmlNode *challenge = match_sign_challenge(seeks->own);
    seeks->repeated_at = clock_now();
    seeks->repeat_at = challenge ? DUEL_NEVER : clock_now() + REPEAT_INTERVAL;
    if (!challenge)
        return;
    g_autoptr(XmlNode) waiting = xml_new("waiting", NS_DUEL);
    xml_add(waiting, challenge);
    account_send(seeks->account, waiting, ROUTE_ROOM, seeks->room);
}

static void set_mishap(Seeks *seeks, char *mishap)
{
    g_free(seeks->mishap);
    seeks->mishap = mishap;
}

void seeks_post(Seeks *seeks, const GameTerms *terms, gboolean watchable)
{
    set_mishap(seeks, NULL);
    if (seeks_own(seeks)) {
        match_set_terms(seeks->own, terms);
        return;
    }
    Terms whole = {.game = *terms, .watchable = watchable, .is_quiet = TRUE};
    g_set_object(&seeks->own,
                 challenge_send_quietly(seeks->matches, PEER_ROOM, seeks->room, whole));
}

void seeks_accept(Seeks *seeks, const char *nick, gboolean watchable)
{
    Posted *posted = find(seeks, nick);
    Message challenge;
    if (!posted || seeks->joining || !message_read(posted->challenge, &challenge))
        return;
    set_mishap(seeks, NULL);
    Match *own = seeks_own(seeks);
    seeks->waits_again = own && !match_is_attended(own);
    g_autofree char *from = g_strjoin("/", seeks->room, nick, NULL);
    Origin origin = {.from = from, .bare = seeks->room, .route = ROUTE_ROOM};
    g_set_object(&seeks->joining,
                 invitation_accept_quietly(seeks->matches, &challenge, &origin, own, watchable));
    seeks->joining_until = clock_now() + CONFIRMATION_TIME;
    g_ptr_array_remove(seeks->posted, posted);
}

static void follow_joining(Seeks *seeks)
{
    const MatchView *view = seeks->joining ? match_view(seeks->joining) : NULL;
    if (!view || (view->phase == MATCH_JOINING && clock_now() < seeks->joining_until))
        return;
    g_autoptr(Match) match = g_steal_pointer(&seeks->joining);
    if (view->phase == MATCH_PLAYING || view->phase == MATCH_OVER)
        return;
    if (seeks->waits_again && account_room(seeks->account, seeks->room))
        seeks_post(seeks, &seeks->announced.game, seeks->announced.watchable);
    set_mishap(seeks, view->phase == MATCH_CLOSED
                          ? g_strdup(view->status)
                          : g_strdup_printf(_("%s does not answer."),
                                            view->names[player_other(view->me)]));
}

/* Of two who wait, the higher id accepts the lower. One that does not stand is from a program that
 * would never do its part. */
static void pair_up(Seeks *seeks)
{
    if (!seeks->own || seeks->joining)
        return;
    const DuelState *own = duel_state(match_duel(seeks->own));
    for (guint i = 0; i < seeks->posted->len; i++) {
        const Posted *posted = seeks->posted->pdata[i];
        if (game_terms_equal(&posted->seek.terms, &own->terms.game) &&
            (posted->expires_at != DUEL_NEVER || fact_ref_compare(&posted->id, &own->id) < 0)) {
            seeks_accept(seeks, posted->seek.nick, own->terms.watchable);
            return;
        }
    }
}

static void find_own(Seeks *seeks)
{
    const GPtrArray *matches = match_list_all(seeks->matches);
    g_autoptr(Match) before = g_steal_pointer(&seeks->own);
    for (guint i = 0; i < matches->len; i++) {
        Match *match = matches->pdata[i];
        if (match_phase(match) == MATCH_CALLING && duel_state(match_duel(match))->terms.open &&
            g_str_equal(match_peer(match, NULL), seeks->room))
            g_set_object(&seeks->own, match);
    }
    if (before && !match_is_attended(before) &&
        duel_state(match_duel(before))->close_reason == CLOSE_NO_WAY)
        set_mishap(seeks, g_strdup(match_view(before)->status));
}

void seeks_work(Seeks *seeks, RoomBot bot)
{
    for (guint i = seeks->posted->len; i-- > 0;) {
        if (clock_now() >= ((const Posted *)seeks->posted->pdata[i])->expires_at)
            g_ptr_array_remove_index(seeks->posted, i);
    }
    follow_joining(seeks);
    find_own(seeks);
    announce_own(seeks, bot);
    pair_up(seeks);
}

gint64 seeks_deadline(const Seeks *seeks)
{
    gint64 deadline = MIN(seeks->repeat_at, seeks->joining ? seeks->joining_until : DUEL_NEVER);
    for (guint i = 0; i < seeks->posted->len; i++)
        deadline = MIN(deadline, ((const Posted *)seeks->posted->pdata[i])->expires_at);
    return deadline;
}

const GPtrArray *seeks_list(const Seeks *seeks)
{
    return seeks->posted;
}

Match *seeks_own(const Seeks *seeks)
{
    return seeks->own && match_phase(seeks->own) == MATCH_CALLING ? seeks->own : NULL;
}

gboolean seeks_is_joining(const Seeks *seeks)
{
    return seeks->joining != NULL;
}

const char *seeks_mishap(const Seeks *seeks)
{
    return seeks->mishap;
}
