#include "plugin/core/seats/chat/guest-router.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/pairing/invitations.h"
#include "plugin/core/pairing/seating.h"
#include "plugin/core/seats/chat/chat-seat.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "plugin/core/seats/chat/invitation.h"

#define HOUR (60 * DUEL_MINUTE)
#define GUESSES_PER_HOUR 10

typedef struct {
    guint games;
    guint hints;
    guint guesses;
} Tally;

struct GuestRouter {
    Account *account;
    const Policy *policy;
    MatchList *matches;
    GHashTable *tallies; /* sender -> Tally, since `tallies_since` */
    gint64 tallies_since;
};

typedef struct {
    const ChatLine *line;
    const char *speaker; /* a contact or an occupant */
    gboolean in_public;
    GuestInput input;
} Visit;

/* NULL if there are too many senders to keep count of. */
static Tally *tally_of(GuestRouter *router, const char *sender)
{
    if (ABS(clock_now() - router->tallies_since) >= HOUR) {
        g_hash_table_remove_all(router->tallies);
        router->tallies_since = clock_now();
    }
    if (!g_hash_table_contains(router->tallies, sender) &&
        g_hash_table_size(router->tallies) < GUEST_SENDERS_PER_HOUR)
        g_hash_table_insert(router->tallies, g_strdup(sender), g_new0(Tally, 1));
    return g_hash_table_lookup(router->tallies, sender);
}

/* Few, because the sender may be a program that answers every message. */
static void hint(GuestRouter *router, const Visit *visit, const char *text)
{
    Tally *tally = tally_of(router, visit->speaker);
    if (tally && tally->hints++ < GUEST_HINTS_PER_HOUR)
        account_say(router->account, visit->line->kind, visit->line->peer, text);
}

static void add_word(GString *words, const char *word)
{
    if (word)
        g_string_append_printf(words, words->len ? _(", “%s”") : _("“%s”"),
                               guest_input_translate(word));
}

static void explain(GuestRouter *router, const Visit *visit)
{
    const Rules *first = rules_nth(0);
    g_autoptr(GString) others = g_string_new(NULL);
    for (guint i = 0; i < first->variant_count; i++)
        add_word(others, i == first->small_variant ? NULL : first->variants[i].play_word);
    for (guint i = 1; rules_nth(i); i++)
        add_word(others, rules_nth(i)->play_word);
    /* Translators: a game, such as "MineField, a Minesweeper duel"; a word; a list of words. */
    g_autofree char *text =
        g_strdup_printf(_("In this chat I play %s. Write “%s” for a game. There is also %s."),
                        _(first->pitch), guest_input_word(GUEST_PLAY), others->str);
    hint(router, visit, text);
}

/* The phase alone will not do: one that is over counts as playing while it is being dealt again. */
static gboolean is_unfinished(const Match *match)
{
    return match_phase(match) <= MATCH_PLAYING && !duel_is_over(match_duel(match));
}

/* The seats of that guest in unfinished games, which are woken if they sleep. A nick that has
 * changed hands may have several. */
static GPtrArray *find_seats(GuestRouter *router, const char *guest, gboolean in_public)
{
    match_list_wake_guest(router->matches, guest, in_public);
    GPtrArray *seats = g_ptr_array_new();
    const GPtrArray *matches = match_list_all(router->matches);
    for (guint i = matches->len; i-- > 0;) {
        ChatSeat *seat = chat_seat_find(matches->pdata[i], guest, in_public);
        if (seat && is_unfinished(matches->pdata[i]))
            g_ptr_array_add(seats, seat);
    }
    return seats;
}

static ChatSeat *find_own_seat(GuestRouter *router, const Visit *visit, Recognition *who)
{
    g_autoptr(GPtrArray) seats = find_seats(router, visit->speaker, visit->in_public);
    Tally *tally = visit->input.meaning == GUEST_NUMBER ? tally_of(router, visit->speaker) : NULL;
    gboolean may_guess = tally && tally->guesses++ < GUESSES_PER_HOUR;
    *who = SOMEBODY_ELSE;
    for (guint i = 0; i < seats->len; i++) {
        Recognition found =
            chat_seat_recognise(seats->pdata[i], may_guess ? &visit->input : &(GuestInput){0});
        if (found != SOMEBODY_ELSE)
            *who = found;
        if (found == RECOGNISED || found == RETURNED)
            return seats->pdata[i];
    }
    return NULL;
}

static gboolean has_speaker(const Match *match, const void *data)
{
    const Visit *visit = data;
    return chat_seat_find(match, visit->speaker, visit->in_public) != NULL;
}

/* The speaker's seat in their last game, which is over. `is_elsewhere` says that they have an
 * unfinished one that cannot be taken up here. */
static ChatSeat *find_last_seat(GuestRouter *router, const Visit *visit, gboolean *is_elsewhere)
{
    GuestKey key = {account_address(router->account), visit->speaker, visit->in_public};
    DuelName duel;
    GuestStanding standing = guest_list_find(&key, &duel);
    Match *match = standing == GUEST_UNKNOWN ? NULL : match_list_wake(router->matches, &duel);
    *is_elsewhere = !match && (standing == GUEST_INVITED || standing == GUEST_PLAYING);
    return match && has_speaker(match, visit) && !is_unfinished(match)
               ? chat_seat_find(match, visit->speaker, visit->in_public)
               : NULL;
}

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

static Match *new_request(const GuestRouter *router, const Visit *visit, const Duel *last)
{
    GameTerms terms = terms_asked(router, &visit->input, last);
    const DuelState *before = last ? duel_state(last) : NULL;
    g_autofree char *local = jid_local(visit->speaker);
    const char *name = before ? before->sides[player_other(before->me)].name : local;
    const char *nick = jid_resource(visit->speaker);
    /* A person may take two minutes to answer. */
    if (before && !router->policy->takes_guests) {
        g_autofree char *line =
            g_strdup_printf(_("Waiting for %s to accept…"), before->sides[before->me].name);
        account_say(router->account, visit->line->kind, visit->line->peer, line);
    }
    Match *match = seating_new_match(router->account, router->policy, visit->speaker,
                                     guest_request_new(nick ? nick : name, &terms, last));
    seating_seat_owner(match, router->policy);
    chat_seat_take(match, SEAT_PEER, visit->speaker, FALSE);
    return match;
}

static void start_match(GuestRouter *router, const Visit *visit, const ChatSeat *last)
{
    Tally *tally = tally_of(router, visit->speaker);
    if (!tally || !invitations_have_room(router->matches, visit->speaker)) {
        hint(router, visit, _("Too many games are under way. Try again in a few minutes."));
        return;
    }
    if (tally->games++ >= GUEST_GAMES_PER_HOUR) {
        hint(router, visit, _("That is enough games for this hour. Try again later."));
        return;
    }
    Match *match = visit->in_public ? new_table(router, visit)
                                    : new_request(router, visit,
                                                  last ? match_duel(chat_seat_match(last)) : NULL);
    if (last)
        chat_seat_follow(chat_seat_find(match, visit->speaker, visit->in_public), last);
    match_list_add(router->matches, match);
}

static void answer_play(GuestRouter *router, const Visit *visit, const ChatSeat *last)
{
    g_autoptr(GPtrArray) empty_seats =
        visit->in_public ? find_seats(router, visit->line->peer, TRUE) : g_ptr_array_new();
    if (empty_seats->len > 0)
        chat_seat_fill(empty_seats->pdata[0], visit->speaker);
    else if (router->policy->takes_guests || (last && router->policy->inviters != INVITERS_NOBODY))
        start_match(router, visit, last);
}

static gboolean is_with(const Match *match, const void *peer)
{
    return g_str_equal(match_peer(match, NULL), peer);
}

/* Somebody who has played, by chat or with a Parlour of their own, may just be chatting. */
static gboolean needs_explaining(const GuestRouter *router, const Visit *visit,
                                 const ChatSeat *last)
{
    return router->policy->takes_guests && !visit->in_public && !visit->line->waited &&
           (visit->input.meaning != GUEST_CONVERSATION ||
            (!last && !match_list_search(router->matches, is_with, visit->speaker)));
}

static void hear_outside_game(GuestRouter *router, const Visit *visit)
{
    gboolean is_elsewhere = FALSE;
    const ChatSeat *last = find_last_seat(router, visit, &is_elsewhere);
    if (is_elsewhere || (last && chat_seat_has_heard(last, visit->line->id)))
        return;
    if (visit->input.meaning == GUEST_PLAY)
        answer_play(router, visit, last);
    else if (needs_explaining(router, visit, last))
        explain(router, visit);
}

static void on_heard(GuestRouter *router, const ChatLine *line)
{
    gboolean takes_guests = router->policy->takes_guests;
    gboolean in_public = line->kind == PEER_ROOM;
    if (line->is_own || (in_public && (!takes_guests || !line->nick)))
        return;
    g_autofree char *speaker =
        in_public ? g_strjoin("/", line->peer, line->nick, NULL) : g_strdup(line->peer);
    Visit visit = {line, speaker, in_public, guest_input_read(line->text)};
    GuestMeaning meaning = visit.input.meaning;
    if (meaning == GUEST_CONVERSATION && (in_public || !takes_guests))
        return;

    Recognition who;
    ChatSeat *seat = find_own_seat(router, &visit, &who);
    if (meaning == GUEST_NUMBER)
        visit.input.meaning = who == RETURNED ? GUEST_BOARD : GUEST_CONVERSATION;
    if (seat && !chat_seat_has_heard(seat, line->id))
        chat_seat_hear(seat, &visit.input, line->id);
    else if (who == UNPROVEN && meaning != GUEST_PLAY && meaning != GUEST_CONVERSATION)
        hint(router, &visit, _("To take this seat again, write the number that I sent you."));
    else if (!seat)
        hear_outside_game(router, &visit);
}

GuestRouter *guest_router_new(MatchList *matches)
{
    Account *account = match_list_account(matches);
    const Policy *policy = match_list_policy(matches);
    GuestRouter *router = g_new0(GuestRouter, 1);
    *router = (GuestRouter){.account = account, .policy = policy, .matches = matches};
    router->tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_signal_connect_swapped(account, "heard", G_CALLBACK(on_heard), router);
    return router;
}

void guest_router_free(GuestRouter *router)
{
    g_signal_handlers_disconnect_by_data(router->account, router);
    g_hash_table_unref(router->tallies);
    g_free(router);
}
