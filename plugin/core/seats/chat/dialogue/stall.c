#include "plugin/core/seats/chat/dialogue/stall.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/clock.h"
#include "plugin/core/match/status.h"
#include "plugin/core/seats/chat/guest-list.h"

/* After logging in, for the moves that waited on the server to come first. */
#define CATCH_UP_TIME DUEL_MINUTE
/* The count of moves, plus one, at which the reminder was given. */
#define KEY_REMINDED "reminded"
#define KEY_WAS_FOR_GUEST "reminded-guest"

static gboolean is_in_play(const Seat *seat)
{
    return duel_state(seat->duel)->stage == STAGE_STARTED && !duel_is_over(seat->duel);
}

static int reminder_mark(const Seat *seat)
{
    return (int)duel_state(seat->duel)->count + 1;
}

gboolean stall_has_reminded(const Seat *seat)
{
    return is_in_play(seat) && g_key_file_get_integer(match_file_keys(seat->file), seat->group,
                                                      KEY_REMINDED, NULL) == reminder_mark(seat);
}

static gint64 after_stall_of(const Seat *seat, gint64 time)
{
    return MAX(duel_state(seat->duel)->progress_at + time,
               account_online_since(seat->account) + CATCH_UP_TIME);
}

gint64 stall_due_at(const Seat *seat)
{
    if (!is_in_play(seat))
        return DUEL_NEVER;
    return after_stall_of(seat, stall_has_reminded(seat) ? DUEL_LAPSE_TIME : GUEST_REMINDER_TIME);
}

/* A bot that comes back to thousands of old games must not write to them all. */
static gboolean may_write(const Seat *seat, const char *guest, gint64 stall)
{
    gint64 late_by = clock_now() - duel_state(seat->duel)->progress_at - stall;
    return !(seat->policy->takes_guests && late_by > GUEST_REMINDER_TIME) &&
           !guest_list_has_stopped(account_address(seat->account), guest);
}

static void remind_owner(const Seat *seat)
{
    PeerKind kind;
    const char *peer = match_file_peer(seat->file, &kind);
    g_autofree char *sentence =
        g_strdup_printf(_("%s has been waiting for your move. Challenge them to open the board."),
                        duel_state(seat->duel)->sides[seat_player(seat)].name);
    g_autofree char *line = status_with_title(duel_position(seat->duel)->rules, sentence);
    account_note(seat->account, kind, peer, line);
}

void stall_act(Seat *seat, Dialogue *dialogue, const char *guest, gboolean can_remind)
{
    if (!account_is_online(seat->account) || duel_is_behind(seat->duel) ||
        clock_now() < stall_due_at(seat))
        return;
    if (clock_now() >= after_stall_of(seat, DUEL_LAPSE_TIME)) {
        if (!may_write(seat, guest, DUEL_LAPSE_TIME))
            dialogue_skip_ending(dialogue);
        duel_lapse(seat->duel, clock_now());
        return;
    }
    g_key_file_set_integer(match_file_keys(seat->file), seat->group, KEY_REMINDED,
                           reminder_mark(seat));
    gboolean is_for_guest = duel_turn(seat->duel) == seat_player(seat);
    g_key_file_set_boolean(match_file_keys(seat->file), seat->group, KEY_WAS_FOR_GUEST,
                           is_for_guest);
    match_file_touch(seat->file);
    if (is_for_guest) {
        if (can_remind && may_write(seat, guest, GUEST_REMINDER_TIME))
            dialogue_remind(dialogue, seat->duel);
    } else if (!seat->policy->takes_guests && match_file_flush(seat->file)) {
        remind_owner(seat);
    }
}

void stall_note_bounce(Seat *seat)
{
    GKeyFile *keys = match_file_keys(seat->file);
    if (g_key_file_get_boolean(keys, seat->group, KEY_WAS_FOR_GUEST, NULL))
        g_key_file_remove_key(keys, seat->group, KEY_REMINDED, NULL);
}
