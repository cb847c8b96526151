#include "plugin/core/seats/wire/onlooker-feed.h"

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/status.h"

#define ANSWER_INTERVAL DUEL_SECOND
#define KEY_START_ANNOUNCED "start-announced"
#define KEY_END_ANNOUNCED "end-announced"
#define KEY_WAS_WATCHED "was-watched"

typedef struct {
    gboolean wanted;
    gint64 allowed_at;
} Request;

struct OnlookerFeed {
    WireParts parts;
    Request listing;
    Request snapshot;
    gboolean is_listed; /* since we last came to the room */
    guint shown_clicks;
    GHashTable *watching; /* their addresses */
};

OnlookerFeed *onlooker_feed_new(const WireParts *parts)
{
    OnlookerFeed *feed = g_new0(OnlookerFeed, 1);
    feed->parts = *parts;
    feed->watching = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return feed;
}

void onlooker_feed_free(OnlookerFeed *feed)
{
    g_hash_table_unref(feed->watching);
    g_free(feed);
}

static gboolean has_left(gpointer address, gpointer unused, gpointer account)
{
    return !presence_has(account_presence(account), address);
}

guint onlooker_feed_count(OnlookerFeed *feed)
{
    g_hash_table_foreach_remove(feed->watching, has_left, feed->parts.account);
    return g_hash_table_size(feed->watching);
}

static gboolean is_on_show(const WireParts *parts)
{
    const DuelState *state = duel_state(parts->duel);
    return state->stage == STAGE_STARTED && state->terms.watchable &&
           peer_route_may_speak(parts->route) && peer_route_address(parts->route);
}

gboolean onlooker_feed_receive(OnlookerFeed *feed, const Message *request, const char *from)
{
    const Duel *duel = feed->parts.duel;
    gboolean is_ours =
        request->kind == MESSAGE_WATCH && SAME_BYTES(&request->id, &duel_state(duel)->id);
    if (is_ours && attribute_flag(request->element, "leave"))
        return g_hash_table_remove(feed->watching, from);
    if (is_ours && duel_state(duel)->terms.watchable)
        match_file_set_flag(feed->parts.file, KEY_WAS_WATCHED, TRUE);
    gboolean is_new = is_ours && duel_state(duel)->terms.watchable &&
                      !attribute_flag(request->element, "unseen") &&
                      g_hash_table_add(feed->watching, g_strdup(from));
    gboolean is_our_turn = duel_state(duel)->me == PLAYER_A || !duel_peer_is_heard(duel) ||
                           attribute_flag(request->element, "again");
    if (!is_on_show(&feed->parts) || !is_our_turn)
        return is_new;
    if (request->kind == MESSAGE_LIST)
        feed->listing.wanted = !duel_is_finished(duel);
    else if (is_ours)
        feed->snapshot.wanted = TRUE;
    return TRUE;
}

static XmlNode *new_listing(const WireParts *parts)
{
    const DuelState *state = duel_state(parts->duel);
    const guint8 *score = duel_position(parts->duel)->standing.score;
    XmlNode *listing = message_new(MESSAGE_LISTING, &state->id);
    xml_set(listing, "a-name", state->sides[PLAYER_A].name);
    xml_set(listing, "b-name", state->sides[PLAYER_B].name);
    attribute_set_number(listing, "a-score", score[PLAYER_A]);
    attribute_set_number(listing, "b-score", score[PLAYER_B]);
    xml_set(listing, "with", jid_resource(peer_route_address(parts->route)));
    message_show_terms(listing, &state->terms.game, state->terms.series);
    return listing;
}

static gboolean is_due(const WireParts *parts, const Request *request)
{
    return request->wanted && clock_now() >= request->allowed_at &&
           pacer_has_spare(account_pacer(parts->account));
}

static void answer(const WireParts *parts, Request *request, XmlNode *element)
{
    *request = (Request){.wanted = !element, .allowed_at = clock_now() + ANSWER_INTERVAL};
    if (element)
        account_send(parts->account, element, ROUTE_ROOM, peer_route_counterpart(parts->route));
    xml_free(element);
}

/* Stored as said before it is said, so that a crash never makes us say it twice. */
static void announce(const WireParts *parts, const char *key, const char *sentence)
{
    g_autofree char *line = status_with_title(duel_position(parts->duel)->rules, sentence);
    match_file_set_flag(parts->file, key, TRUE);
    if (match_file_flush(parts->file))
        account_tell_room(parts->account, peer_route_counterpart(parts->route), line);
}

/* Only the challenger speaks, and names nicks: a peer's free choice of name is not ours to say. */
static void announce_milestones(OnlookerFeed *feed)
{
    const WireParts *parts = &feed->parts;
    Player me = duel_state(parts->duel)->me;
    const char *nicks[2];
    nicks[me] = peer_route_room(parts->route)->nick;
    nicks[player_other(me)] = jid_resource(peer_route_address(parts->route));
    if (!match_file_get_flag(parts->file, KEY_START_ANNOUNCED)) {
        match_file_set_flag(parts->file, KEY_START_ANNOUNCED, TRUE);
        feed->listing.wanted = feed->is_listed = TRUE;
    }
    /* The room forgets a duel whose players have both been away. */
    if (!feed->is_listed && duel_peer_is_heard(parts->duel) && !duel_is_over(parts->duel))
        feed->listing.wanted = feed->is_listed = TRUE;
    if (duel_is_finished(parts->duel) && !match_file_get_flag(parts->file, KEY_END_ANNOUNCED)) {
        Outcome outcome = duel_outcome(parts->duel);
        g_autofree char *line =
            outcome_describe(&outcome, duel_position(parts->duel), nicks, PLAYER_NONE);
        announce(parts, KEY_END_ANNOUNCED, line);
    }
}

/* In a slow room the clicks go privately, and onlookers get several at a time. */
static void follow_clicks(OnlookerFeed *feed)
{
    const WireParts *parts = &feed->parts;
    guint clicks = duel_state(parts->duel)->resolved;
    if (clicks == feed->shown_clicks || !peer_route_owes_snapshots(parts->route) ||
        !match_file_get_flag(parts->file, KEY_WAS_WATCHED))
        return;
    feed->snapshot.wanted = TRUE;
    feed->shown_clicks = clicks;
}

void onlooker_feed_serve(OnlookerFeed *feed)
{
    const WireParts *parts = &feed->parts;
    feed->is_listed &= is_on_show(parts);
    if (!is_on_show(parts) || duel_is_behind(parts->duel))
        return;
    if (duel_state(parts->duel)->calling)
        announce_milestones(feed);
    follow_clicks(feed);
    if (is_due(parts, &feed->listing))
        answer(parts, &feed->listing, new_listing(parts));
    if (is_due(parts, &feed->snapshot) && match_file_flush(parts->file))
        answer(parts, &feed->snapshot,
               duel_snapshot(parts->duel, peer_route_room(parts->route)->nick, clock_now()));
}

static gint64 request_deadline(const Request *request)
{
    /* Once the time has come, it is the pacer or the dealer that wakes us. */
    return request->wanted && request->allowed_at > clock_now() ? request->allowed_at : DUEL_NEVER;
}

gint64 onlooker_feed_deadline(const OnlookerFeed *feed)
{
    return MIN(request_deadline(&feed->listing), request_deadline(&feed->snapshot));
}
