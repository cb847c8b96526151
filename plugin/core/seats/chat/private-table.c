#include "plugin/core/seats/chat/private-table.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/match/seat.h"
#include "plugin/core/pairing/seating.h"
#include "plugin/core/seats/chat/dialogue/typing.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "plugin/core/seats/chat/invitation.h"
#include "plugin/core/seats/chat/invitee-list.h"
#include "plugin/core/seats/chat/room-table.h"

#define ADDRESS_PART "[^\\s\\p{Z}\\p{C}\"&'/:<>@,;()]+"

/* Their own address where it is known, so that a new nick changes nothing. */
static const char *person_of(const Account *account, const char *guest)
{
    const char *real =
        jid_resource(guest) ? presence_real_address(account_presence(account), guest) : NULL;
    return real ? real : guest;
}

/* Somebody of another server goes by their whole address, and cannot pass for a local. */
static char *name_of(const Account *account, const char *guest)
{
    if (jid_resource(guest))
        return g_strdup(jid_resource(guest));
    return g_str_equal(server_of(guest), server_of(account_address(account))) ? jid_local(guest)
                                                                              : g_strdup(guest);
}

static char *find_address(const char *typed)
{
    g_autoptr(GRegex) regex = g_regex_new(ADDRESS_PART "@" ADDRESS_PART "(?<![.!?])", 0, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    g_autofree char *address =
        g_regex_match(regex, typed, 0, &found) ? g_match_info_fetch(found, 0) : NULL;
    return address ? jid_bare(address) : NULL;
}

/* The nick as it was typed wins over one that differs in case or punctuation. */
static char *find_occupant(const Account *account, const char *speaker, const char *typed)
{
    g_autoptr(GPtrArray) occupants = presence_list(account_presence(account), speaker);
    g_autofree char *wanted = typing_simplify(typed);
    /* Translators: a guest may type these between "play" and a nick. */
    const char *rest = guest_words_skip(wanted, NC_("guest types", "with"));
    rest = rest ? rest : guest_words_skip(wanted, NC_("guest types", "against"));
    const char *similar = NULL;
    guint similar_count = 0;
    for (guint i = 0; i < occupants->len; i++) {
        const char *nick = jid_resource(occupants->pdata[i]);
        g_autofree char *simple = typing_simplify(nick);
        if (g_str_equal(nick, typed))
            return g_strdup(occupants->pdata[i]);
        if (*simple && (g_str_equal(simple, wanted) || g_strcmp0(simple, rest) == 0)) {
            similar = occupants->pdata[i];
            similar_count++;
        }
    }
    return similar_count == 1 ? g_strdup(similar) : NULL;
}

char *private_table_read_invitee(const Account *account, const char *speaker, const char *typed)
{
    const Membership *room = jid_resource(speaker) ? account_room(account, speaker) : NULL;
    g_autofree char *occupant = room ? find_occupant(account, speaker, typed) : NULL;
    if (!occupant)
        return find_address(typed);
    return g_strdup(g_str_equal(jid_resource(occupant), room->nick) ? account_address(account)
                                                                    : occupant);
}

static gboolean seats_guest(const Match *match, const void *guest)
{
    return match_phase(match) <= MATCH_PLAYING && !duel_is_over(match_duel(match)) &&
           chat_seat_find(match, guest, FALSE);
}

/* A chat has room for one game. */
static gboolean is_busy(MatchList *list, const char *guest)
{
    match_list_wake_guest(list, guest, FALSE);
    return match_list_search(list, seats_guest, guest) != NULL;
}

char *private_table_object(MatchList *list, const char *inviter, const char *invitee)
{
    const Account *account = match_list_account(list);
    const Policy *policy = match_list_policy(list);
    const char *own = account_address(account);
    const char *person = person_of(account, invitee);
    g_autofree char *name = name_of(account, invitee);
    if (g_str_equal(person, person_of(account, inviter)))
        return g_strdup(_("You cannot play against yourself."));
    if (!policy->may_invite || !policy->may_invite(inviter, invitee, policy->inviting_data) ||
        guest_list_has_stopped(own, invitee) || guest_list_has_stopped(own, person))
        return g_strdup_printf(_("I may not invite %s. Ask them to add me as a contact and to "
                                 "invite you."),
                               name);
    InviteeStanding standing = invitee_list_find(own, person, person_of(account, inviter));
    if (standing == INVITEE_SILENT)
        return g_strdup_printf(_("%s has not answered my last invitation, so I send no other until "
                                 "they write to me."),
                               name);
    if (is_busy(list, invitee))
        return g_strdup_printf(_("%s has another game with me. Try again when it is over."), name);
    if (standing == INVITEE_RESTING)
        return g_strdup_printf(_("%s did not take up your last invitation. Try again tomorrow."),
                               name);
    return NULL;
}

static SeatPlace place_of(const Match *match, const char *guest)
{
    return chat_seat_find(match, guest, FALSE) == chat_seat_at(match, SEAT_OWN) ? SEAT_OWN
                                                                                : SEAT_PEER;
}

static void seat_guest(Match *match, SeatPlace place, const char *guest, const Match *last)
{
    ChatSeat *seat = chat_seat_take(match, place, guest, FALSE);
    const ChatSeat *before = last ? chat_seat_find(last, guest, FALSE) : NULL;
    if (before)
        chat_seat_follow(seat, before);
    chat_seat_add_page(seat, before);
}

Match *private_table_new(MatchList *list, const char *inviter, const char *invitee,
                         const GameTerms *terms, const Match *last)
{
    Account *account = match_list_account(list);
    if (!invitee_list_add(account_address(account), person_of(account, invitee),
                          person_of(account, inviter)))
        return NULL;
    g_autofree char *inviter_name = name_of(account, inviter);
    g_autofree char *invitee_name = name_of(account, invitee);
    Player last_role = last ? seat_player(match_get_seat(last, place_of(last, inviter))) : PLAYER_B;
    Duel *duel = guest_private_table_new(inviter_name, invitee_name, player_other(last_role), terms,
                                         last ? match_duel(last) : NULL);
    Match *match = seating_new_match(account, match_list_policy(list), invitee, duel);
    /* The room has the link that watches, so their rematch is as public as the table was. */
    if (last && room_table_is(last))
        room_table_mark(match);
    seat_guest(match, SEAT_OWN, inviter, last);
    seat_guest(match, SEAT_PEER, invitee, last);
    return match;
}

char *private_table_opponent(const Match *match, const char *guest)
{
    if (!chat_seat_find(match, guest, FALSE) || !chat_seat_at(match, SEAT_OWN))
        return NULL;
    const Seat *other =
        match_get_seat(match, place_of(match, guest) == SEAT_OWN ? SEAT_PEER : SEAT_OWN);
    return g_key_file_get_string(match_file_keys(other->file), other->group, SEAT_KEY_GUEST, NULL);
}

void private_table_note_line(const Account *account, const char *speaker, GuestMeaning meaning)
{
    const char *person = person_of(account, speaker);
    invitee_list_note_line(account_address(account), person);
    /* Their wish holds at their own address too. */
    if (person != speaker && (meaning == GUEST_STOP || meaning == GUEST_PLAY))
        guest_list_set_stopped(account_address(account), person, meaning == GUEST_STOP);
}

void private_table_note_start(Match *match)
{
    const char *guest = match_peer(match, NULL);
    const Account *account = match_get_seat(match, SEAT_OWN)->account;
    if (match_phase(match) == MATCH_PLAYING && match_view(match)->position.moves == 0 &&
        chat_seat_at(match, SEAT_OWN) && chat_seat_find(match, guest, FALSE))
        invitee_list_forget(account_address(account), person_of(account, guest));
}
