/* A duel with both secrets in one hand. A move has both its links at once, and no message is ever
 * sent; it is dealt as in any duel. */
#include "protocol/duel/internal.h"

static void name_peer(Duel *duel, const char *name)
{
    Side *peer = &duel->state.sides[duel_peer(duel)];
    g_free(peer->name);
    peer->name = player_name_clean(name);
}

static void take_peer(Duel *duel, const Entrant *peer)
{
    DuelState *state = &duel->state;
    state->is_local = TRUE;
    state->peer_secret = peer->secret;
    name_peer(duel, peer->name);
    duel_derive_peer_links(duel);
    state->peer_link = duel->game.links[duel_peer(duel)][0];
    state->sides[duel_peer(duel)].commitment = state->peer_link;
}

Duel *duel_new_local_challenge(const GameId *id, Player me, const Terms *terms,
                               const Entrant *entrant, const Entrant *peer, gint64 expires_at)
{
    Duel *duel = duel_new_challenge(id, me, terms, entrant, 0);
    take_peer(duel, peer);
    duel->state.expires_at = expires_at;
    return duel;
}

Duel *duel_new_local_invitation(const GameId *id, Player me, const Terms *terms,
                                const Entrant *peer, gint64 now)
{
    Duel *duel = duel_alloc(id, terms);
    DuelState *state = &duel->state;
    state->me = me;
    state->stage = STAGE_INVITED;
    state->expires_at = now + DUEL_INVITATION_TIME;
    state->sides[me].name = g_strdup("");
    take_peer(duel, peer);
    return duel;
}

void duel_peer_accepts(Duel *duel, const char *name, gint64 now)
{
    if (!duel_is_local(duel) || duel->state.stage != STAGE_CALLING)
        return;
    if (name)
        name_peer(duel, name);
    opening_start(duel, now);
}

void duel_start_from(Duel *duel, const Position *position)
{
    g_return_if_fail(duel_is_local(duel) && duel->state.count == 0);
    memcpy(&duel->game.position, position, sizeof *position);
    duel->game.position.moves = 0;
}

void duel_lapse(Duel *duel, gint64 now)
{
    if (duel_is_local(duel) && duel->state.stage == STAGE_STARTED)
        ending_declare(duel, ENDING_LAPSE, now);
}

void duel_settle(Duel *duel)
{
    if (!duel_is_local(duel) || !duel_is_over(duel) || duel->state.end_acked)
        return;
    duel->state.end_acked = TRUE;
    duel->dirty = TRUE;
}
