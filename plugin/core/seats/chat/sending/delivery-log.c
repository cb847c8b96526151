#include "plugin/core/seats/chat/sending/delivery-log.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/clock.h"
#include "plugin/core/match/status.h"

/* A picture, its line, and the remark before them. */
#define REMEMBERED_TICKETS 4
/* Each wait is four times the last, and the eighth nearly three days. */
#define FIRST_WAIT (15 * DUEL_SECOND)
#define MOST_RETRIES 8
/* What passes is not worth the player's attention until it has failed this often. */
#define QUIET_FAILURES 2

#define KEY_TICKETS "tickets"
#define KEY_FAILURES "failures"
#define KEY_RETRY_AT "retry-at"
#define KEY_TROUBLE "trouble"
#define KEY_TROUBLE_NOTED "trouble-noted"

static gint64 get(const Seat *seat, const char *key)
{
    return g_key_file_get_int64(match_file_keys(seat->file), seat->group, key, NULL);
}

static void set(Seat *seat, const char *key, gint64 value)
{
    if (value == get(seat, key))
        return;
    g_key_file_set_int64(match_file_keys(seat->file), seat->group, key, value);
    match_file_touch(seat->file);
}

Trouble delivery_log_trouble_of(const Fate *fate)
{
    if (fate->kind != FATE_BOUNCED)
        return fate->kind == FATE_HELD ? TROUBLE_HELD : TROUBLE_NONE;
    return fate->is_temporary ? TROUBLE_PASSING : TROUBLE_REFUSED;
}

static GStrv tickets_of(const Seat *seat, gsize *count)
{
    return g_key_file_get_string_list(match_file_keys(seat->file), seat->group, KEY_TICKETS, count,
                                      NULL);
}

void delivery_log_note_ticket(Seat *seat, const char *ticket)
{
    gsize count = 0;
    g_auto(GStrv) earlier = tickets_of(seat, &count);
    const char *tickets[REMEMBERED_TICKETS] = {ticket};
    count = MIN(count, REMEMBERED_TICKETS - 1);
    for (gsize i = 0; i < count; i++)
        tickets[i + 1] = earlier[i];
    g_key_file_set_string_list(match_file_keys(seat->file), seat->group, KEY_TICKETS, tickets,
                               count + 1);
    match_file_touch(seat->file);
}

gboolean delivery_log_has_ticket(const Seat *seat, const char *ticket)
{
    g_auto(GStrv) tickets = tickets_of(seat, NULL);
    return ticket && tickets && g_strv_contains((const char *const *)tickets, ticket);
}

gboolean delivery_log_note_failure(Seat *seat, Trouble trouble)
{
    gint64 failures = CLAMP(get(seat, KEY_FAILURES), 0, MOST_RETRIES);
    g_key_file_remove_key(match_file_keys(seat->file), seat->group, KEY_TICKETS, NULL);
    set(seat, KEY_FAILURES, failures + 1);
    set(seat, KEY_RETRY_AT,
        failures < MOST_RETRIES ? clock_now() + (FIRST_WAIT << 2 * failures) : DUEL_NEVER);
    if (trouble == TROUBLE_PASSING && failures < QUIET_FAILURES)
        return FALSE;
    gboolean is_news = get(seat, KEY_TROUBLE_NOTED) != trouble;
    set(seat, KEY_TROUBLE, trouble);
    set(seat, KEY_TROUBLE_NOTED, trouble);
    return is_news;
}

void delivery_log_retry_now(Seat *seat)
{
    set(seat, KEY_RETRY_AT, 0);
}

void delivery_log_note_departure(Seat *seat)
{
    set(seat, KEY_RETRY_AT, 0);
    set(seat, KEY_TROUBLE, TROUBLE_NONE);
}

void delivery_log_note_success(Seat *seat)
{
    set(seat, KEY_FAILURES, 0);
    set(seat, KEY_TROUBLE_NOTED, TROUBLE_NONE);
}

gint64 delivery_log_retry_at(const Seat *seat)
{
    return get(seat, KEY_RETRY_AT);
}

Trouble delivery_log_trouble(const Seat *seat)
{
    return (Trouble)CLAMP(get(seat, KEY_TROUBLE), TROUBLE_NONE, TROUBLE_REFUSED);
}

char *delivery_log_describe_trouble(const Seat *seat)
{
    const char *name = duel_state(seat->duel)->sides[seat_player(seat)].name;
    switch (delivery_log_trouble(seat)) {
    case TROUBLE_NONE:
        return NULL;
    case TROUBLE_HELD:
        return g_strdup_printf(_("Your chat client did not send a message to %s. Check whether it "
                                 "trusts their keys; Parlour will try again."),
                               name);
    default:
        return g_strdup_printf(_("A message to %s did not arrive. Parlour will try again."), name);
    }
}

void delivery_log_tell_owner(const Seat *seat)
{
    PeerKind kind;
    const char *peer = match_file_peer(seat->file, &kind);
    const DuelState *state = duel_state(seat->duel);
    g_autofree char *sentence =
        state->stage == STAGE_CLOSED
            ? status_describe_close(CLOSE_UNREACHABLE, TRUE, state->sides[seat_player(seat)].name)
            : delivery_log_describe_trouble(seat);
    g_autofree char *line = status_with_title(state->terms.game.rules, sentence);
    /* An open window notes by itself that its challenge has closed. */
    if (state->stage != STAGE_CLOSED || !match_is_attended(seat->match))
        account_note(seat->account, kind, peer, line);
}
