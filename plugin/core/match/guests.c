#include "plugin/core/match/guests.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/guest/courier.h"
#include "plugin/core/guest/guest-list.h"

static const char *const seat_keys[] = {[PLAYER_A] = "a-occupant", [PLAYER_B] = "b-occupant"};
static const char *const identity_keys[] = {[PLAYER_A] = "a-identity", [PLAYER_B] = "b-identity"};

struct Guests {
    MatchParts parts;
    GuestsWake wake;
    void *data;
    Dialogue *dialogue;
    Courier *courier;
    char *seats[2];  /* the occupants at a table */
    char *listed[2]; /* as the guest list has them, by role */
    Stage listed_stage;
};

static const DuelState *state_of(const Guests *guests)
{
    return duel_state(guests->parts.duel);
}

static gboolean is_table(const Guests *guests)
{
    return state_of(guests)->guests == GUESTS_BOTH;
}

static void keep_dialogue(Guests *guests)
{
    if (!dialogue_needs_storing(guests->dialogue))
        return;
    dialogue_save(guests->dialogue, storing_file(guests->parts.storing));
    dialogue_stored(guests->dialogue);
    storing_touch(guests->parts.storing);
}

static void on_delivered(const Remark *remark, void *data)
{
    Guests *guests = data;
    if (remark) {
        dialogue_delivered(guests->dialogue, remark);
        keep_dialogue(guests);
        if (remark->board)
            storing_touch(guests->parts.storing);
        if (remark->told.end)
            duel_guest_knows_end(guests->parts.duel);
    }
    guests->wake(guests->data);
}

Guests *guests_new(const MatchParts *parts, GuestsWake wake, void *data)
{
    Guests *guests = g_new0(Guests, 1);
    *guests = (Guests){.parts = *parts, .wake = wake, .data = data};
    guests->dialogue = dialogue_load(storing_file(parts->storing));
    guests->courier =
        courier_new(parts->account, storing_file(parts->storing), on_delivered, guests);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        guests->seats[player] = storing_get_text(parts->storing, seat_keys[player]);
    return guests;
}

void guests_stop(Guests *guests)
{
    g_clear_pointer(&guests->courier, courier_free);
}

void guests_free(Guests *guests)
{
    guests_stop(guests);
    dialogue_free(guests->dialogue);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        g_free(guests->seats[player]);
        g_free(guests->listed[player]);
    }
    g_free(guests);
}

void guests_follow(Guests *guests, const Guests *last)
{
    dialogue_free(guests->dialogue);
    guests->dialogue = dialogue_new_after(last->dialogue);
}

static void seat(Guests *guests, Player player, const char *occupant)
{
    g_free(guests->seats[player]);
    guests->seats[player] = g_strdup(occupant);
    storing_set_text(guests->parts.storing, seat_keys[player], occupant);
}

void guests_seat_first(Guests *guests, const char *occupant)
{
    seat(guests, state_of(guests)->me, occupant);
}

/* NULL for the player's own role, and for an empty seat. */
static const char *address_of(const Guests *guests, Player player)
{
    if (!duel_is_guest(guests->parts.duel, player))
        return NULL;
    return is_table(guests) ? guests->seats[player] : routing_peer(guests->parts.routing, NULL);
}

static Player role_of(const Guests *guests, const char *speaker)
{
    Player player = PLAYER_A;
    while (player < PLAYER_NONE && g_strcmp0(address_of(guests, player), speaker) != 0)
        player++;
    return player;
}

gboolean guests_include(const Guests *guests, const char *speaker, gboolean in_public)
{
    return in_public == is_table(guests) && role_of(guests, speaker) != PLAYER_NONE;
}

/* It changes with the identity, so one that was written before the whole room is used up. */
static guint seat_number(const Guests *guests, const char *identity)
{
    const Link *secret = &state_of(guests)->guest_secret;
    g_autofree char *digest =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, secret->bytes, sizeof *secret, identity, -1);
    digest[12] = '\0';
    return GUEST_LEAST_NUMBER + g_ascii_strtoull(digest, NULL, 16) % (9 * GUEST_LEAST_NUMBER);
}

static void note_identity(Guests *guests, Player player)
{
    const char *address = address_of(guests, player);
    g_autofree char *identity = presence_identity(account_presence(guests->parts.account), address);
    if (!identity)
        return;
    storing_set_text(guests->parts.storing, identity_keys[player], identity);
    if (identity_outlasts_stay(identity) || !storing_flush(guests->parts.storing))
        return;
    g_autofree char *line = g_strdup_printf(
        _("This room does not tell me who is who. If one of us leaves it, write %u where we play, "
          "to take your seat again."),
        seat_number(guests, identity));
    account_say(guests->parts.account, PEER_OCCUPANT, address, line);
}

static void note_new_identities(Guests *guests)
{
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        g_autofree char *known = storing_get_text(guests->parts.storing, identity_keys[player]);
        if (!known && address_of(guests, player) && state_of(guests)->stage == STAGE_STARTED &&
            !duel_is_over(guests->parts.duel))
            note_identity(guests, player);
    }
}

Recognition guests_recognise(Guests *guests, const char *speaker, const GuestInput *input)
{
    Player role = role_of(guests, speaker);
    g_autofree char *known = storing_get_text(guests->parts.storing, identity_keys[role]);
    g_autofree char *present = presence_identity(account_presence(guests->parts.account), speaker);
    if (!known || identities_match(known, present))
        return RECOGNISED;
    if (identity_outlasts_stay(known))
        return SOMEBODY_ELSE;
    if (input->meaning != GUEST_NUMBER || input->number != seat_number(guests, known))
        return UNPROVEN;
    note_identity(guests, role);
    return RETURNED;
}

gboolean guests_hear(Guests *guests, const char *speaker, const GuestInput *input, const char *id)
{
    Player role = role_of(guests, speaker);
    gboolean is_waiting_table = is_table(guests) && state_of(guests)->stage == STAGE_CALLING;
    if (is_waiting_table && role == PLAYER_NONE && guest_asks_to_play(input->meaning)) {
        seat(guests, player_other(state_of(guests)->me), speaker);
        duel_guest_accept(guests->parts.duel, jid_resource(speaker), clock_now());
    } else if (role != PLAYER_NONE && (!is_waiting_table || input->meaning == GUEST_RESIGN)) {
        dialogue_hear(guests->dialogue, role, input, id);
    }
    if (state_of(guests)->stage == STAGE_CALLING)
        return input->meaning == GUEST_YES || guest_asks_to_play(input->meaning);
    return input->meaning == GUEST_CELLS || input->meaning == GUEST_DRAW;
}

gboolean guests_have_heard(const Guests *guests, const char *id)
{
    return dialogue_has_heard(guests->dialogue, id);
}

void guests_notice(Guests *guests, const News *news)
{
    if (!is_table(guests) || news->kind != NEWS_DEPARTURE)
        return;
    Player role = role_of(guests, news->from);
    if (role != PLAYER_NONE && news->renamed)
        seat(guests, role, news->renamed);
    else if (role != PLAYER_NONE)
        duel_close(guests->parts.duel, CLOSE_PEER_LEFT);
}

gboolean guests_act(Guests *guests)
{
    if (!guests->courier || courier_is_busy(guests->courier))
        return FALSE;
    gboolean has_acted = dialogue_act(guests->dialogue, guests->parts.duel, clock_now());
    keep_dialogue(guests);
    return has_acted;
}

/* The list follows the duel's file, so that it never names one that is not there. */
static void keep_listed(Guests *guests)
{
    const DuelState *state = state_of(guests);
    if (!duel_has_secrets(guests->parts.duel) || duel_is_settled(guests->parts.duel))
        return;
    g_autofree char *id = game_id_to_text(&state->id);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        const char *address = address_of(guests, player);
        gboolean has_moved = g_strcmp0(address, guests->listed[player]) != 0;
        if (!address || (!has_moved && guests->listed_stage == state->stage))
            continue;
        GuestKey key = {account_address(guests->parts.account), guests->listed[player],
                        is_table(guests)};
        if (has_moved && key.guest)
            guest_list_forget(&key);
        key.guest = address;
        g_clear_pointer(&guests->listed[player], g_free);
        if (guest_list_note(&key, id, state->stage == STAGE_STARTED, NULL))
            guests->listed[player] = g_strdup(address);
    }
    guests->listed_stage = state->stage;
}

/* The server keeps a message for a contact who is offline, but a room bounces one. */
static gboolean can_be_reached(const Guests *guests)
{
    const Routing *routing = guests->parts.routing;
    return guests->courier && account_can_say(guests->parts.account) &&
           routing_is_online(routing) &&
           (!routing_is_in_room(routing) || routing_peer_is_around(routing));
}

void guests_speak(Guests *guests)
{
    const MatchParts *parts = &guests->parts;
    if (!duel_is_by_chat(parts->duel) || !can_be_reached(guests) ||
        courier_is_busy(guests->courier) || storing_error(parts->storing))
        return;
    g_autoptr(Remark) remark = dialogue_next(guests->dialogue, parts->duel);
    if (remark &&
        (!pacer_is_clear(account_pacer(parts->account)) || !storing_flush(parts->storing)))
        return;
    keep_listed(guests);
    note_new_identities(guests);
    PeerKind kind;
    const char *peer = routing_peer(parts->routing, &kind);
    if (remark)
        courier_deliver(guests->courier, kind, peer, g_steal_pointer(&remark));
}

gboolean guests_are_busy(const Guests *guests)
{
    return duel_is_by_chat(guests->parts.duel) && can_be_reached(guests) &&
           !dialogue_is_quiet(guests->dialogue, guests->parts.duel);
}
