#include "plugin/core/seats/chat/room-table.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/match/status.h"
#include "plugin/core/room/room-lines.h"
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

char *room_table_offer_watching(const Match *match, const char *room)
{
    const Seat *seat = match_get_seat(match, SEAT_OWN);
    const DuelState *state = duel_state(seat->duel);
    PageSeat *page = seat->policy->pages ? page_seat_find(match, SEAT_OWN) : NULL;
    if (!page || !room_table_is(match) || state->stage != STAGE_STARTED ||
        duel_is_over(seat->duel) || g_strcmp0(match_file_counterpart(seat->file), room) != 0)
        return NULL;
    g_autofree char *link = page_seat_link(page, LINK_WATCHES, NULL);
    return link ? room_line_watch(state->terms.game.rules, state->sides[PLAYER_A].name,
                                  state->sides[PLAYER_B].name, link)
                : NULL;
}

static char *describe_ending(const Duel *duel)
{
    const DuelState *state = duel_state(duel);
    const char *names[2] = {state->sides[PLAYER_A].name, state->sides[PLAYER_B].name};
    Outcome outcome = duel_outcome(duel);
    g_autofree char *plain =
        guest_make_plain(outcome_describe(&outcome, duel_position(duel), names, PLAYER_NONE));
    return status_with_title(state->terms.game.rules, plain);
}

void room_table_announce(Seat *seat)
{
    const char *room = match_file_counterpart(seat->file);
    if (!room_table_is(seat->match) || duel_state(seat->duel)->stage != STAGE_STARTED ||
        duel_is_behind(seat->duel) || !account_room(seat->account, room))
        return;
    g_autofree char *line = NULL;
    if (duel_is_finished(seat->duel)) {
        if (duel_outcome(seat->duel).ending != ENDING_LAPSE && is_to_be_told(seat, KEY_TOLD_END))
            line = describe_ending(seat->duel);
    } else if (seat->policy->pages && page_seat_find(seat->match, SEAT_OWN) &&
               is_to_be_told(seat, KEY_TOLD_START)) {
        line = room_table_offer_watching(seat->match, room);
    }
    if (line)
        account_tell_room(seat->account, room, line);
}
