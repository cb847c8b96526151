/* What the players of a watched duel tell the room. Every answer goes to all occupants, and is
 * rate-limited, so the size of the audience costs the players nothing. */
#include "plugin/core/internal.h"

#define ANSWER_INTERVAL DUEL_SECOND

static gboolean is_on_show(const Match *match)
{
    const Room *room = routing_room(match);
    const DuelState *state = duel_state(match->duel);
    return room && room_lets_us_speak(room) && state->stage == STAGE_STARTED &&
           state->terms.watchable && match->address;
}

void onlookers_receive_request(Match *match, const Message *request)
{
    const DuelState *state = duel_state(match->duel);
    gboolean is_our_turn = state->me == PLAYER_A || !duel_peer_is_heard(match->duel) ||
                           attribute_flag(request->element, "again");
    if (!is_on_show(match) || !is_our_turn)
        return;
    if (request->kind == MESSAGE_LIST)
        match->listing.wanted = match_phase(match) == MATCH_PLAYING;
    else if (SAME_BYTES(&request->id, &state->id))
        match->snapshot.wanted = TRUE;
    match_pump_soon(match);
}

static XmlNode *new_listing(const Match *match)
{
    const DuelState *state = duel_state(match->duel);
    const Field *field = duel_field(match->duel);
    XmlNode *listing = message_new(MESSAGE_LISTING, &state->id);
    xml_set(listing, "a-name", state->sides[PLAYER_A].name);
    xml_set(listing, "b-name", state->sides[PLAYER_B].name);
    attribute_set_number(listing, "a-score", field->score[PLAYER_A]);
    attribute_set_number(listing, "b-score", field->score[PLAYER_B]);
    xml_set(listing, "with", jid_resource(match->address));
    return listing;
}

static gboolean is_due(Match *match, const Request *request)
{
    return request->wanted && clock_now() >= request->allowed_at &&
           pacer_has_spare(match->account->pacer);
}

static void answer(Match *match, Request *request, XmlNode *element)
{
    *request = (Request){.wanted = !element, .allowed_at = clock_now() + ANSWER_INTERVAL};
    if (element)
        account_send(match->account, element, ROUTE_ROOM, match->counterpart);
    xml_free(element);
}

/* Stored as said before it is said, so that a crash never makes us say it twice. */
static void announce(Match *match, gboolean *is_said, const char *line)
{
    *is_said = match->needs_storing = TRUE;
    if (storing_store(match))
        pacer_send(match->account->pacer, stanza_room_line(match->counterpart, line));
}

/* Only the challenger speaks, and names nicks: a peer's free choice of name is not ours to say. */
static void announce_milestones(Match *match)
{
    const DuelState *state = duel_state(match->duel);
    const char *nicks[2];
    nicks[state->me] = routing_room(match)->nick;
    nicks[player_other(state->me)] = jid_resource(match->address);
    if (!match->start_announced) {
        g_autofree char *line =
            g_strdup_printf(_("MineField: %s and %s have started a duel. Watch it with Parlour."),
                            nicks[PLAYER_A], nicks[PLAYER_B]);
        announce(match, &match->start_announced, line);
        match->listing.wanted = TRUE;
    }
    if (!match->end_announced && match_phase(match) == MATCH_OVER) {
        Outcome outcome = duel_outcome(match->duel);
        g_autofree char *result = match_narration_result(&outcome, duel_field(match->duel), nicks);
        g_autofree char *line = g_strdup_printf(_("MineField: %s"), result);
        announce(match, &match->end_announced, line);
    }
}

void onlookers_serve(Match *match)
{
    if (!is_on_show(match) || duel_wants_deal(match->duel, NULL))
        return;
    if (duel_state(match->duel)->calling)
        announce_milestones(match);
    if (is_due(match, &match->listing))
        answer(match, &match->listing, new_listing(match));
    if (is_due(match, &match->snapshot) && storing_store(match))
        answer(match, &match->snapshot, duel_snapshot(match->duel, routing_room(match)->nick));
}

static gint64 request_deadline(const Request *request)
{
    /* Once the time has come, it is the pacer or the dealer that wakes us. */
    return request->wanted && request->allowed_at > clock_now() ? request->allowed_at : DUEL_NEVER;
}

gint64 onlookers_deadline(const Match *match)
{
    return MIN(request_deadline(&match->listing), request_deadline(&match->snapshot));
}
