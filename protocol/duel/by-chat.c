/* A duel whose other side has no Parlour. We hold that side's secret too, so a click has both its
 * links at once and no message is ever sent; the deal is as in any duel. */
#include "protocol/duel/internal.h"

static void name_guest(Duel *duel, const char *name)
{
    Side *guest = &duel->state.sides[duel_peer(duel)];
    g_free(guest->name);
    guest->name = player_name_clean(name);
}

static void seat(Duel *duel, GuestSides guests, const Entrant *guest)
{
    DuelState *state = &duel->state;
    state->guests = guests;
    state->guest_secret = guest->secret;
    name_guest(duel, guest->name);
    duel_derive_guest_links(duel);
    state->peer_link = duel->links[duel_peer(duel)][0];
    state->sides[duel_peer(duel)].commitment = state->peer_link;
}

Duel *duel_new_guest_invitation(const GameId *id, Player me, const Terms *terms, GuestSides guests,
                                const Entrant *entrant, const Entrant *guest, gint64 now)
{
    Duel *duel = duel_new_challenge(id, me, terms, entrant, now);
    seat(duel, guests, guest);
    duel->state.expires_at =
        now + (guests == GUESTS_BOTH ? DUEL_TABLE_TIME : DUEL_GUEST_INVITATION_TIME);
    return duel;
}

Duel *duel_new_guest_request(const GameId *id, Player me, const Terms *terms, const Entrant *guest,
                             gint64 now)
{
    Duel *duel = duel_alloc(terms->game.shape);
    DuelState *state = &duel->state;
    state->id = *id;
    state->terms = *terms;
    state->me = me;
    state->stage = STAGE_INVITED;
    state->expires_at = now + DUEL_INVITATION_TIME;
    state->sides[me].name = g_strdup("");
    seat(duel, GUESTS_PEER, guest);
    return duel;
}

void duel_guest_accept(Duel *duel, const char *name, gint64 now)
{
    if (!duel_is_by_chat(duel) || duel->state.stage != STAGE_CALLING)
        return;
    if (name)
        name_guest(duel, name);
    opening_start(duel, now);
}

void duel_guest_click(Duel *duel, Player guest, guint cell, gint64 now)
{
    if (duel_is_guest(duel, guest) && duel_is_at_rest(duel) && duel->field.turn == guest &&
        field_can_open(&duel->field, cell))
        play_commit(duel, cell, now);
}

void duel_guest_offer_draw(Duel *duel, Player guest, gint64 now)
{
    if (!duel_is_guest(duel, guest) || !duel_is_at_rest(duel))
        return;
    duel->state.sides[guest].offered_at[PROPOSAL_DRAW] = (int)duel->state.count;
    duel->dirty = TRUE;
    ending_seek_agreement(duel, PROPOSAL_DRAW, now);
}

void duel_guest_resign(Duel *duel, Player guest, gint64 now)
{
    if (!duel_is_guest(duel, guest) || !duel_is_at_rest(duel))
        return;
    duel->state.declared[guest] = ENDING_RESIGN;
    duel->state.progress_at = now;
    duel->dirty = TRUE;
}

void duel_guest_knows_end(Duel *duel)
{
    duel->dirty |= duel_is_over(duel) && !duel->state.end_acked;
    duel->state.end_acked = duel_is_over(duel);
}
