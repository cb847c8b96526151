#include "plugin/core/match/onlookers.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/narration.h"

#define ANSWER_INTERVAL DUEL_SECOND
#define KEY_START_ANNOUNCED "start-announced"
#define KEY_END_ANNOUNCED "end-announced"
#define KEY_WAS_WATCHED "was-watched"

typedef struct {
    gboolean wanted;
    gint64 allowed_at;
} Request;

struct Onlookers {
    MatchParts parts;
    Request listing;
    Request snapshot;
    guint shown_clicks;
    GHashTable *watching; /* their addresses */
};

Onlookers *onlookers_new(const MatchParts *parts)
{
    Onlookers *onlookers = g_new0(Onlookers, 1);
    onlookers->parts = *parts;
    onlookers->watching = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return onlookers;
}

void onlookers_free(Onlookers *onlookers)
{
    g_hash_table_unref(onlookers->watching);
    g_free(onlookers);
}

static gboolean has_left(gpointer address, gpointer unused, gpointer account)
{
    return !presence_has(account_presence(account), address);
}

guint onlookers_count(Onlookers *onlookers)
{
    g_hash_table_foreach_remove(onlookers->watching, has_left, onlookers->parts.account);
    return g_hash_table_size(onlookers->watching);
}

static gboolean is_on_show(const MatchParts *parts)
{
    const DuelState *state = duel_state(parts->duel);
    return state->stage == STAGE_STARTED && state->terms.watchable &&
           routing_may_speak(parts->routing) && routing_address(parts->routing);
}

gboolean onlookers_receive(Onlookers *onlookers, const Message *request, const char *from)
{
    const Duel *duel = onlookers->parts.duel;
    gboolean is_ours =
        request->kind == MESSAGE_WATCH && SAME_BYTES(&request->id, &duel_state(duel)->id);
    if (is_ours && attribute_flag(request->element, "leave"))
        return g_hash_table_remove(onlookers->watching, from);
    if (is_ours && duel_state(duel)->terms.watchable)
        storing_set_flag(onlookers->parts.storing, KEY_WAS_WATCHED, TRUE);
    gboolean is_new = is_ours && duel_state(duel)->terms.watchable &&
                      !attribute_flag(request->element, "unseen") &&
                      g_hash_table_add(onlookers->watching, g_strdup(from));
    gboolean is_our_turn = duel_state(duel)->me == PLAYER_A || !duel_peer_is_heard(duel) ||
                           attribute_flag(request->element, "again");
    if (!is_on_show(&onlookers->parts) || !is_our_turn)
        return is_new;
    if (request->kind == MESSAGE_LIST)
        onlookers->listing.wanted = !duel_is_finished(duel);
    else if (is_ours)
        onlookers->snapshot.wanted = TRUE;
    return TRUE;
}

static XmlNode *new_listing(const MatchParts *parts)
{
    const DuelState *state = duel_state(parts->duel);
    const Field *field = duel_field(parts->duel);
    XmlNode *listing = message_new(MESSAGE_LISTING, &state->id);
    xml_set(listing, "a-name", state->sides[PLAYER_A].name);
    xml_set(listing, "b-name", state->sides[PLAYER_B].name);
    attribute_set_number(listing, "a-score", field->score[PLAYER_A]);
    attribute_set_number(listing, "b-score", field->score[PLAYER_B]);
    xml_set(listing, "with", jid_resource(routing_address(parts->routing)));
    message_show_terms(listing, &state->terms.game, state->terms.series);
    return listing;
}

static gboolean is_due(const MatchParts *parts, const Request *request)
{
    return request->wanted && clock_now() >= request->allowed_at &&
           pacer_has_spare(account_pacer(parts->account));
}

static void answer(const MatchParts *parts, Request *request, XmlNode *element)
{
    *request = (Request){.wanted = !element, .allowed_at = clock_now() + ANSWER_INTERVAL};
    if (element)
        account_send(parts->account, element, ROUTE_ROOM, routing_counterpart(parts->routing));
    xml_free(element);
}

/* Stored as said before it is said, so that a crash never makes us say it twice. */
static void announce(const MatchParts *parts, const char *key, const char *line)
{
    storing_set_flag(parts->storing, key, TRUE);
    if (storing_flush(parts->storing))
        account_tell_room(parts->account, routing_counterpart(parts->routing), line);
}

/* Only the challenger speaks, and names nicks: a peer's free choice of name is not ours to say. */
static void announce_milestones(Onlookers *onlookers)
{
    const MatchParts *parts = &onlookers->parts;
    Player me = duel_state(parts->duel)->me;
    const char *nicks[2];
    nicks[me] = routing_room(parts->routing)->nick;
    nicks[player_other(me)] = jid_resource(routing_address(parts->routing));
    if (!storing_get_flag(parts->storing, KEY_START_ANNOUNCED)) {
        g_autofree char *line =
            g_strdup_printf(_("MineField: %s and %s have started a duel. Watch it with Parlour."),
                            nicks[PLAYER_A], nicks[PLAYER_B]);
        announce(parts, KEY_START_ANNOUNCED, line);
        onlookers->listing.wanted = TRUE;
    }
    if (duel_is_finished(parts->duel) && !storing_get_flag(parts->storing, KEY_END_ANNOUNCED)) {
        Outcome outcome = duel_outcome(parts->duel);
        g_autofree char *result = match_narration_result(&outcome, duel_field(parts->duel), nicks);
        g_autofree char *line = g_strdup_printf(_("MineField: %s"), result);
        announce(parts, KEY_END_ANNOUNCED, line);
    }
}

/* In a slow room the clicks go privately, and onlookers get several at a time. */
static void follow_clicks(Onlookers *onlookers)
{
    const MatchParts *parts = &onlookers->parts;
    guint clicks = duel_state(parts->duel)->resolved;
    if (clicks == onlookers->shown_clicks || !routing_owes_snapshots(parts->routing) ||
        !storing_get_flag(parts->storing, KEY_WAS_WATCHED))
        return;
    onlookers->snapshot.wanted = TRUE;
    onlookers->shown_clicks = clicks;
}

void onlookers_serve(Onlookers *onlookers)
{
    const MatchParts *parts = &onlookers->parts;
    if (!is_on_show(parts) || duel_wants_deal(parts->duel, NULL))
        return;
    if (duel_state(parts->duel)->calling)
        announce_milestones(onlookers);
    follow_clicks(onlookers);
    if (is_due(parts, &onlookers->listing))
        answer(parts, &onlookers->listing, new_listing(parts));
    if (is_due(parts, &onlookers->snapshot) && storing_flush(parts->storing))
        answer(parts, &onlookers->snapshot,
               duel_snapshot(parts->duel, routing_room(parts->routing)->nick, clock_now()));
}

static gint64 request_deadline(const Request *request)
{
    /* Once the time has come, it is the pacer or the dealer that wakes us. */
    return request->wanted && request->allowed_at > clock_now() ? request->allowed_at : DUEL_NEVER;
}

gint64 onlookers_deadline(const Onlookers *onlookers)
{
    return MIN(request_deadline(&onlookers->listing), request_deadline(&onlookers->snapshot));
}
