#include "plugin/core/guest/desk.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/guest/guest-list.h"
#include "plugin/core/match/entering.h"

#define HOUR (60 * DUEL_MINUTE)
#define GUESSES_PER_HOUR 10

typedef struct {
    guint games;
    guint hints;
    guint guesses;
} Tally;

struct GuestDesk {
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
static Tally *tally_of(GuestDesk *desk, const char *sender)
{
    if (ABS(clock_now() - desk->tallies_since) >= HOUR) {
        g_hash_table_remove_all(desk->tallies);
        desk->tallies_since = clock_now();
    }
    if (!g_hash_table_contains(desk->tallies, sender) &&
        g_hash_table_size(desk->tallies) < GUEST_SENDERS_PER_HOUR)
        g_hash_table_insert(desk->tallies, g_strdup(sender), g_new0(Tally, 1));
    return g_hash_table_lookup(desk->tallies, sender);
}

/* Few, because the sender may be a program that answers every message. */
static void hint(GuestDesk *desk, const Visit *visit, const char *text)
{
    Tally *tally = tally_of(desk, visit->speaker);
    if (tally && tally->hints++ < GUEST_HINTS_PER_HOUR)
        account_say(desk->account, visit->line->kind, visit->line->peer, text);
}

static void explain(GuestDesk *desk, const Visit *visit)
{
    g_autofree char *text = g_strdup_printf(
        _("I play MineField, a Minesweeper duel, in this chat. Write “%s” for a game, or “%s” for "
          "the large field."),
        guest_input_word(GUEST_PLAY), guest_input_word(GUEST_PLAY_CLASSIC));
    hint(desk, visit, text);
}

static gboolean has_speaker(const Match *match, const void *data)
{
    const Visit *visit = data;
    return match_has_guest(match, visit->speaker, visit->in_public);
}

/* The phase alone will not do: one that is over counts as playing while it is being dealt again. */
static gboolean is_unfinished(const Match *match)
{
    return match && match_phase(match) <= MATCH_PLAYING && !duel_is_over(match_duel(match));
}

/* The speaker's latest match, even one that is put away or over. `is_elsewhere` says that they have
 * an unfinished one that cannot be taken up here. */
static Match *find_latest(GuestDesk *desk, const Visit *visit, gboolean *is_elsewhere)
{
    Match *match = match_list_search(desk->matches, has_speaker, visit);
    if (is_unfinished(match))
        return match;
    GuestKey key = {account_address(desk->account), visit->speaker, visit->in_public};
    ShelvedDuel duel;
    GuestStanding standing = guest_list_find(&key, &duel);
    match = standing == GUEST_UNKNOWN ? NULL : match_list_take_up(desk->matches, &duel);
    *is_elsewhere = !match && (standing == GUEST_INVITED || standing == GUEST_PLAYING);
    return match && has_speaker(match, visit) ? match : NULL;
}

static gboolean is_waiting_table(const Match *match, const void *room)
{
    return match_phase(match) == MATCH_CALLING && match_is_with(match, room) &&
           duel_state(match_duel(match))->guests == GUESTS_BOTH;
}

/* To a bot the word alone always means the quick field; between people, the same again. */
static FieldShape shape_asked(const GuestDesk *desk, GuestMeaning meaning, const Match *last)
{
    if (meaning == GUEST_PLAY && last && !desk->policy->takes_guests)
        return duel_field(match_duel(last))->shape;
    return meaning == GUEST_PLAY_CLASSIC ? FIELD_CLASSIC : FIELD_QUICK;
}

static Duel *new_duel(const GuestDesk *desk, const Visit *visit, const Match *last)
{
    FieldShape shape = shape_asked(desk, visit->input.meaning, last);
    const char *nick = jid_resource(visit->speaker);
    if (visit->in_public)
        return entering_table(nick, shape);
    const DuelState *before = last ? duel_state(match_duel(last)) : NULL;
    g_autofree char *local = jid_local(visit->speaker);
    const char *name = before ? before->sides[player_other(before->me)].name : local;
    return entering_guest_request(nick ? nick : name, shape, last ? match_duel(last) : NULL);
}

static void start_match(GuestDesk *desk, const Visit *visit, Match *last)
{
    Tally *tally = tally_of(desk, visit->speaker);
    if (!tally || !match_list_has_room(desk->matches, visit->speaker)) {
        hint(desk, visit, _("Too many games are under way. Try again in a few minutes."));
        return;
    }
    if (tally->games++ >= GUEST_GAMES_PER_HOUR) {
        hint(desk, visit, _("That is enough games for this hour. Try again later."));
        return;
    }
    Duel *duel = new_duel(desk, visit, last);
    /* A person may take two minutes to answer. */
    if (last && !desk->policy->takes_guests) {
        const DuelState *before = duel_state(match_duel(last));
        g_autofree char *line =
            g_strdup_printf(_("Waiting for %s to accept…"), before->sides[before->me].name);
        account_say(desk->account, visit->line->kind, visit->line->peer, line);
    }
    match_list_add(desk->matches,
                   match_new_by_chat(desk->account, desk->policy, duel, visit->speaker, last));
}

static gboolean is_with(const Match *match, const void *peer)
{
    return g_str_equal(match_peer(match, NULL), peer);
}

/* Somebody who has played, by chat or with a Parlour of their own, may just be chatting. */
static gboolean needs_explaining(const GuestDesk *desk, const Visit *visit, const Match *last)
{
    return !visit->line->waited &&
           (visit->input.meaning != GUEST_CONVERSATION ||
            (!last && !match_list_search(desk->matches, is_with, visit->speaker)));
}

static Recognition recognise(GuestDesk *desk, Match *match, const Visit *visit)
{
    Tally *tally = visit->input.meaning == GUEST_NUMBER ? tally_of(desk, visit->speaker) : NULL;
    gboolean may_guess = tally && tally->guesses++ < GUESSES_PER_HOUR;
    return match_recognise(match, visit->speaker, may_guess ? &visit->input : &(GuestInput){0});
}

static void on_heard(GuestDesk *desk, const ChatLine *line)
{
    gboolean takes_guests = desk->policy->takes_guests;
    gboolean in_public = line->kind == PEER_ROOM;
    if (line->is_own || (in_public && (!takes_guests || !line->nick)))
        return;
    g_autofree char *speaker =
        in_public ? g_strjoin("/", line->peer, line->nick, NULL) : g_strdup(line->peer);
    Visit visit = {line, speaker, in_public, guest_input_read(line->text)};
    GuestMeaning meaning = visit.input.meaning;
    if (meaning == GUEST_CONVERSATION && (in_public || !takes_guests))
        return;

    gboolean is_elsewhere = FALSE;
    Match *match = find_latest(desk, &visit, &is_elsewhere);
    Match *table =
        in_public ? match_list_search(desk->matches, is_waiting_table, line->peer) : NULL;
    if (is_elsewhere || (match && match_has_heard(match, line->id)))
        return;
    Recognition who = is_unfinished(match) ? recognise(desk, match, &visit) : RECOGNISED;
    if (who == UNPROVEN && !guest_asks_to_play(meaning)) {
        if (meaning != GUEST_CONVERSATION)
            hint(desk, &visit, _("To take this seat again, write the number that I sent you."));
        return;
    }
    if (who == SOMEBODY_ELSE || who == UNPROVEN)
        match = NULL;
    if (meaning == GUEST_NUMBER)
        visit.input.meaning = who == RETURNED ? GUEST_BOARD : GUEST_CONVERSATION;
    if (is_unfinished(match))
        match_hear(match, speaker, &visit.input, line->id);
    else if (table)
        match_hear(table, speaker, &visit.input, line->id);
    else if (guest_asks_to_play(meaning) &&
             (takes_guests || (match && desk->policy->inviters != INVITERS_NOBODY)))
        start_match(desk, &visit, match);
    else if (takes_guests && !in_public && needs_explaining(desk, &visit, match))
        explain(desk, &visit);
}

GuestDesk *guest_desk_new(Account *account, const Policy *policy, MatchList *matches)
{
    GuestDesk *desk = g_new0(GuestDesk, 1);
    *desk = (GuestDesk){.account = account, .policy = policy, .matches = matches};
    desk->tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_signal_connect_swapped(account, "heard", G_CALLBACK(on_heard), desk);
    return desk;
}

void guest_desk_free(GuestDesk *desk)
{
    g_signal_handlers_disconnect_by_data(desk->account, desk);
    g_hash_table_unref(desk->tallies);
    g_free(desk);
}
