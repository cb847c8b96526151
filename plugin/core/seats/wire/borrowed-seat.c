#include "plugin/core/seats/wire/borrowed-seat.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"

#define KEY_SITE "lender-site"
#define KEY_LINK_SENT "link-sent"
#define KEY_TOLD_TURN "told-turn"

void borrowed_seat_begin(MatchFile *file, const Lender *lender)
{
    match_file_set_lender(file, lender->address, match_file_peer(file, NULL));
    match_file_set_text(file, KEY_SITE, lender->site);
}

/* The link is never stored. Should we stop before it is sent, the next ringing brings it again. */
static void pass_link_on(const WireParts *parts, const char *link)
{
    if (match_file_get_flag(parts->file, KEY_LINK_SENT) || !match_file_flush(parts->file))
        return;
    PeerKind kind;
    const char *guest = match_file_peer(parts->file, &kind);
    /* Translators: a game, such as "MineField, a Minesweeper duel", and a web address. */
    g_autofree char *line = g_strdup_printf(
        _("I would like to play %s. Open this link and press Play; there is nothing to install: %s"),
        _(duel_position(parts->duel)->rules->pitch), link);
    account_chat(parts->account, kind, guest, line);
    match_file_set_flag(parts->file, KEY_LINK_SENT, TRUE);
    match_file_flush(parts->file);
}

/* NULL unless it leads to the lender's site. */
static const char *link_in(const WireParts *parts, const Message *message)
{
    g_autofree char *site = match_file_get_text(parts->file, KEY_SITE);
    const char *link = xml_get(message->element, "link");
    return lender_link_is_at(link, site) ? link : NULL;
}

static void take_link(const WireParts *parts, const Message *ringing)
{
    const char *link = link_in(parts, ringing);
    if (!link) {
        if (!duel_state(parts->duel)->is_kept)
            duel_close(parts->duel, CLOSE_INVALID);
    } else if (duel_note_seat(parts->duel, ringing, clock_now())) {
        pass_link_on(parts, link);
    }
}

/* A refusal is unsigned, so it cannot take back a seat that is held. */
static void take_refusal(const WireParts *parts, const Message *decline)
{
    CloseReason reason = close_reason_from_name(xml_get(decline->element, "reason"));
    if (!duel_state(parts->duel)->is_kept)
        duel_close(parts->duel, close_reason_is_refusal(reason) ? reason : CLOSE_DECLINED);
}

/* Only we know where to write to the guest. The lender can have that done once for each move. */
static void tell_turn(const WireParts *parts, const Message *away, const Origin *origin)
{
    const DuelState *state = duel_state(parts->duel);
    const char *link = link_in(parts, away);
    g_autofree char *clicks = g_strdup_printf("%u", state->count);
    g_autofree char *told = match_file_get_text(parts->file, KEY_TOLD_TURN);
    gboolean is_lender = peer_route_may_be_peer(parts->route, away, origin) &&
                         (origin->route == ROUTE_DIRECT ||
                          g_strcmp0(origin->from, peer_route_address(parts->route)) == 0);
    if (!is_lender || !link || state->stage != STAGE_STARTED || duel_is_over(parts->duel) ||
        !xml_is(away->element, "clicks", clicks) || g_strcmp0(told, clicks) == 0)
        return;
    PeerKind kind;
    const char *guest = match_file_peer(parts->file, &kind);
    /* Translators: a game's title, and a web address. */
    g_autofree char *line =
        g_strdup_printf(_("It is your turn at %s: %s"), rules_title(state->terms.game.rules), link);
    account_chat(parts->account, kind, guest, line);
    match_file_set_text(parts->file, KEY_TOLD_TURN, clicks);
}

gboolean borrowed_seat_receive(const WireParts *parts, const Message *message, const Origin *origin)
{
    const DuelState *state = duel_state(parts->duel);
    if (message->kind == MESSAGE_AWAY) {
        if (match_file_guest(parts->file))
            tell_turn(parts, message, origin);
        return TRUE;
    }
    if (!terms_ask_for_seat(&state->terms) || !state->calling ||
        (message->kind != MESSAGE_RINGING && message->kind != MESSAGE_DECLINE))
        return FALSE;
    if (origin->route != ROUTE_ROOM && peer_route_may_be_peer(parts->route, message, origin))
        (message->kind == MESSAGE_RINGING ? take_link : take_refusal)(parts, message);
    return TRUE;
}

static char *explain_close(const DuelState *state, const char *lender, const char *guest)
{
    switch (state->close_reason) {
    case CLOSE_CANCELLED:
        return NULL;
    case CLOSE_EXPIRED:
        return state->is_kept
                   ? g_strdup_printf(_("%s did not press Play within 30 days."), guest)
                   : g_strdup_printf(_("%s did not answer, so no link was sent."), lender);
    case CLOSE_BUSY:
        return g_strdup_printf(
            _("%s has no seat left for you. Cancel a link that was not used, or try again later."),
            lender);
    case CLOSE_UNSUPPORTED:
        return g_strdup_printf(_("%s cannot lend a seat for this game."), lender);
    case CLOSE_NO_WAY:
        return g_strdup(_("The bot’s room forbids private messages, so it cannot lend a seat."));
    default:
        return g_strdup_printf(_("%s did not lend a seat, so no link was sent."), lender);
    }
}

char *borrowed_seat_explain(const WireParts *parts, const MatchView *view)
{
    const DuelState *state = duel_state(parts->duel);
    const char *guest = view->names[player_other(view->me)];
    const char *lender = match_file_is_in_room(parts->file)
                             ? jid_resource(match_file_address(parts->file))
                             : match_file_counterpart(parts->file);
    gboolean is_first = terms_ask_for_seat(&state->terms);
    if (view->phase == MATCH_CLOSED)
        return is_first ? explain_close(state, lender, guest) : NULL;
    if (view->phase == MATCH_CALLING && is_first)
        return state->is_kept
                   ? g_strdup_printf(_("The link is sent. The game starts when %s presses Play."),
                                     guest)
                   : g_strdup_printf(_("Asking %s for a link…"), lender);
    if (view->phase <= MATCH_PLAYING && !duel_peer_is_heard(parts->duel) &&
        !peer_route_peer_is_around(parts->route))
        /* Translators: the name of a bot, and that of a player. */
        return g_strdup_printf(_("%s, which holds the seat for %s, is offline; the game is kept."),
                               lender, guest);
    return NULL;
}
