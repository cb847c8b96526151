#include "plugin/core/pairing/seating.h"

#include "base/jid.h"
#include "plugin/core/seats/chat/chat-seat.h"
#include "plugin/core/seats/computer/computer-seat.h"
#include "plugin/core/seats/page/page-seat.h"
#include "plugin/core/seats/window/window-seat.h"
#include "plugin/core/seats/wire/wire-seat.h"

#define KEY_LEVEL "level"

Match *seating_new_match(Account *account, const Policy *policy, const char *peer, Duel *duel)
{
    g_autofree char *bare = jid_bare(peer);
    gboolean in_room = jid_resource(peer) || account_room(account, peer);
    return match_new(account, policy, duel,
                     match_file_new(account_address(account), bare, in_room, duel));
}

void seating_seat_owner(Match *match, const Policy *policy)
{
    if (policy->own_guest) {
        chat_seat_take(match, SEAT_OWN, policy->own_guest, FALSE);
        return;
    }
    if (!policy->computer) {
        window_seat_take(match);
        return;
    }
    ComputerManner manner = *policy->computer;
    g_autofree char *level = match_file_get_text(match_file(match), KEY_LEVEL);
    if (level)
        opponent_level_parse(level, &manner.level, NULL);
    computer_seat_take(match, SEAT_OWN, &manner);
}

void seating_choose_level(Match *match, const char *level, const Match *last)
{
    g_autofree char *kept = last ? match_file_get_text(match_file(last), KEY_LEVEL) : NULL;
    if (level || kept)
        g_key_file_set_string(match_file_keys(match_file(match)), MATCH_GROUP, KEY_LEVEL,
                              level ? level : kept);
}

static void resume_seat(Match *match, const Policy *policy, SeatPlace place, char *stored_kind)
{
    g_autofree char *kind = stored_kind;
    gboolean has_page_alone = g_strcmp0(kind, PAGE_SEAT) == 0;
    if (g_strcmp0(kind, CHAT_SEAT) == 0)
        chat_seat_resume(match, place);
    else if (!has_page_alone && place == SEAT_OWN)
        seating_seat_owner(match, policy);
    else if (!has_page_alone)
        wire_seat_resume(match);
    page_seat_resume(match, place);
}

Match *seating_load_match(Account *account, const Policy *policy, const DuelName *kept,
                          GError **error)
{
    g_autoptr(MatchFile) file = match_file_open(account_address(account), kept, error);
    Duel *duel = file ? match_file_load_duel(file, error) : NULL;
    if (!duel)
        return NULL;
    /* It stood for as long as its player was waiting. */
    if (duel_state(duel)->stage == STAGE_CALLING && duel_state(duel)->terms.open)
        duel_close(duel, CLOSE_CANCELLED);
    GKeyFile *keys = match_file_keys(file);
    Match *match = match_new(account, policy, duel, g_steal_pointer(&file));
    resume_seat(match, policy, SEAT_OWN,
                g_key_file_get_string(keys, OWN_SEAT_GROUP, SEAT_KEY_KIND, NULL));
    resume_seat(match, policy, SEAT_PEER,
                g_key_file_get_string(keys, PEER_SEAT_GROUP, SEAT_KEY_KIND, NULL));
    match_pump_soon(match);
    return match;
}
