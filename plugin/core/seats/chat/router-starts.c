/* The matches that guests ask for: with the owner, at a room's table, or with each other. */
#include "plugin/core/seats/chat/router-internal.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/pairing/invitations.h"
#include "plugin/core/pairing/seating.h"
#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/core/seats/chat/invitation.h"
#include "plugin/core/seats/chat/private-table.h"

/* To a bot the word alone always means the first game, on its small field; between people, the same
 * again. */
static GameTerms terms_asked(const GuestRouter *router, const GuestInput *input, const Duel *last)
{
    if (!input->rules && last && !router->policy->takes_guests)
        return duel_state(last)->terms.game;
    const Rules *rules = input->rules ? input->rules : rules_nth(0);
    gboolean names_variant = input->variant != GUEST_ANY_VARIANT;
    return (GameTerms){.rules = rules,
                       .variant = names_variant ? (guint)input->variant : rules->small_variant};
}

static Match *new_table(const GuestRouter *router, const Visit *visit)
{
    GameTerms terms = terms_asked(router, &visit->input, NULL);
    Match *match = seating_new_match(router->account, router->policy, visit->speaker,
                                     guest_table_new(jid_resource(visit->speaker), &terms));
    chat_seat_take(match, SEAT_OWN, visit->speaker, TRUE);
    chat_seat_take(match, SEAT_PEER, visit->line->peer, TRUE);
    return match;
}

static Match *new_request(const GuestRouter *router, const Visit *visit, const ChatSeat *seat)
{
    const Match *last_match = seat ? chat_seat_match(seat) : NULL;
    /* A game against another guest is nothing to have a rematch of here. */
    const Duel *last = seat && !chat_seat_at(last_match, SEAT_OWN) ? match_duel(last_match) : NULL;
    GameTerms terms = terms_asked(router, &visit->input, last);
    const DuelState *before = last ? duel_state(last) : NULL;
    g_autofree char *local = jid_local(visit->speaker);
    const char *name = before ? before->sides[player_other(before->me)].name : local;
    const char *nick = jid_resource(visit->speaker);
    /* A person may take two minutes to answer. */
    if (!router->policy->takes_guests) {
        const char *owner =
            before ? before->sides[before->me].name : account_nickname(router->account, NULL);
        g_autofree char *line =
            guest_make_plain(g_strdup_printf(_("Waiting for %s to accept…"), owner));
        account_say(router->account, visit->line->kind, visit->line->peer, line);
    }
    Match *match = seating_new_match(router->account, router->policy, visit->speaker,
                                     guest_request_new(nick ? nick : name, &terms, last));
    seating_choose_level(match, visit->level, last_match);
    seating_seat_owner(match, router->policy);
    chat_seat_take(match, SEAT_PEER, visit->speaker, FALSE);
    return match;
}

/* Counts the game, or says why not. */
static gboolean may_start(GuestRouter *router, const Visit *visit)
{
    Tally *tally = router_tally(router, visit->speaker);
    if (!tally || !invitations_have_room(router->matches, visit->speaker)) {
        router_hint(router, visit, _("Too many games are under way. Try again in a few minutes."));
        return FALSE;
    }
    if (tally->games++ >= GUEST_GAMES_PER_HOUR) {
        router_hint(router, visit, _("That is enough games for this hour. Try again later."));
        return FALSE;
    }
    return TRUE;
}

void router_invite(GuestRouter *router, const Visit *visit, const char *invitee,
                   const ChatSeat *last)
{
    g_autofree char *objection = private_table_object(router->matches, visit->speaker, invitee);
    if (objection)
        router_hint(router, visit, guest_make_plain(objection));
    if (objection || !may_start(router, visit))
        return;
    const Match *before = last ? chat_seat_match(last) : NULL;
    GameTerms terms = before ? duel_state(match_duel(before))->terms.game
                             : terms_asked(router, &visit->input, NULL);
    Match *match = private_table_new(router->matches, visit->speaker, invitee, &terms, before);
    if (!match) {
        router_hint(router, visit, _("That cannot be saved here just now. Try again later."));
        return;
    }
    chat_seat_note_line(chat_seat_at(match, SEAT_OWN), visit->line);
    match_list_add(router->matches, match);
}

void router_start_match(GuestRouter *router, const Visit *visit, const ChatSeat *last)
{
    if (!may_start(router, visit))
        return;
    Match *match = visit->in_public ? new_table(router, visit) : new_request(router, visit, last);
    ChatSeat *seat = chat_seat_find(match, visit->speaker, visit->in_public);
    if (last)
        chat_seat_follow(seat, last);
    chat_seat_note_line(seat, visit->line);
    if (!visit->in_public)
        chat_seat_add_page(seat, last);
    match_list_add(router->matches, match);
}
