#include "plugin/core/seats/chat/identity.h"

#include <glib/gi18n-lib.h>

#define KEY_IDENTITY "identity"

static char *known_identity(const Seat *seat)
{
    return g_key_file_get_string(match_file_keys(seat->file), seat->group, KEY_IDENTITY, NULL);
}

/* It changes with the identity, so one that was written before the whole room is used up. */
static guint seat_number(const Seat *seat, const char *identity)
{
    const DuelState *state = duel_state(seat->duel);
    const Link *secret = state->is_local ? &state->peer_secret : &state->secret;
    g_autofree char *digest =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, secret->bytes, sizeof *secret, identity, -1);
    digest[12] = '\0';
    return GUEST_LEAST_NUMBER + g_ascii_strtoull(digest, NULL, 16) % (9 * GUEST_LEAST_NUMBER);
}

static void note(Seat *seat, const char *guest)
{
    g_autofree char *identity = presence_identity(account_presence(seat->account), guest);
    if (!identity)
        return;
    g_key_file_set_string(match_file_keys(seat->file), seat->group, KEY_IDENTITY, identity);
    match_file_touch(seat->file);
    if (identity_outlasts_stay(identity) || !match_file_flush(seat->file))
        return;
    g_autofree char *line = g_strdup_printf(
        _("This room does not tell me who is who. If one of us leaves it, write %u where we play, "
          "to take your seat again."),
        seat_number(seat, identity));
    account_say(seat->account, PEER_OCCUPANT, guest, line);
}

void identity_note_first(Seat *seat, const char *guest)
{
    g_autofree char *known = known_identity(seat);
    if (!known)
        note(seat, guest);
}

Recognition identity_check(Seat *seat, const char *guest, const GuestInput *input)
{
    g_autofree char *known = known_identity(seat);
    g_autofree char *present = presence_identity(account_presence(seat->account), guest);
    if (!known || identities_match(known, present))
        return RECOGNISED;
    if (identity_outlasts_stay(known))
        return SOMEBODY_ELSE;
    if (input->meaning != GUEST_NUMBER || input->number != seat_number(seat, known))
        return UNPROVEN;
    note(seat, guest);
    return RETURNED;
}
