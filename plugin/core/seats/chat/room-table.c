#include "plugin/core/seats/chat/room-table.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/match/status.h"
#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/core/seats/page/page-seat.h"

#define KEY_TABLE "room-table"
#define KEY_TOLD_START "room-told-start"
#define KEY_TOLD_END "room-told-end"

void room_table_mark(Match *match)
{
    match_file_set_flag(match_get_seat(match, SEAT_OWN)->file, KEY_TABLE, TRUE);
}

gboolean room_table_is(const Match *match)
{
    return match_file_get_flag(match_file(match), KEY_TABLE);
}

/* Stored as said before it is said, so that a crash never makes us say it twice. */
static gboolean is_to_be_told(const Seat *seat, const char *key)
{
    if (match_file_get_flag(seat->file, key))
        return FALSE;
    match_file_set_flag(seat->file, key, TRUE);
    return match_file_flush(seat->file);
}

/* Takes `sentence` over. A link is on a line of its own, so that nothing clings to it. */
static void tell(const Seat *seat, char *sentence, const char *link)
{
    g_autofree char *plain = guest_make_plain(sentence);
    g_autofree char *titled = status_with_title(duel_position(seat->duel)->rules, plain);
    g_autofree char *line = g_strjoin("\n", titled, link, NULL);
    account_tell_room(seat->account, match_file_counterpart(seat->file), line);
}

void room_table_announce(Seat *seat)
{
    const DuelState *state = duel_state(seat->duel);
    if (!room_table_is(seat->match) || state->stage != STAGE_STARTED ||
        duel_is_behind(seat->duel) ||
        !account_room(seat->account, match_file_counterpart(seat->file)))
        return;
    const char *names[2] = {state->sides[PLAYER_A].name, state->sides[PLAYER_B].name};
    PageSeat *page = seat->policy->pages ? page_seat_find(seat->match, seat->place) : NULL;
    if (duel_is_finished(seat->duel)) {
        Outcome outcome = duel_outcome(seat->duel);
        if (outcome.ending != ENDING_LAPSE && is_to_be_told(seat, KEY_TOLD_END))
            tell(seat, outcome_describe(&outcome, duel_position(seat->duel), names, PLAYER_NONE),
                 NULL);
    } else if (page && is_to_be_told(seat, KEY_TOLD_START)) {
        g_autofree char *link = page_seat_link(page, LINK_WATCHES, NULL);
        if (link)
            tell(seat, g_strdup_printf(_("Watch %s against %s:"), names[PLAYER_A], names[PLAYER_B]),
                 link);
    }
}
