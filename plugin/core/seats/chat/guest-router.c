#include "plugin/core/seats/chat/guest-router.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/sweeping.h"
#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/core/seats/chat/dialogue/heard-log.h"
#include "plugin/core/seats/chat/dialogue/narration.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "plugin/core/seats/chat/private-table.h"
#include "plugin/core/seats/chat/room-table.h"
#include "plugin/core/seats/chat/router-internal.h"
#include "plugin/core/seats/page/page-seat.h"

#define DAY (24 * HOUR)
#define ENCORE_DAYS 7
#define GUESSES_PER_HOUR 10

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

/* A table's players may write their moves in the room, though their boards come in private. */
static GPtrArray *find_seats_of(GuestRouter *router, const Visit *visit)
{
    GPtrArray *seats = find_seats(router, visit->speaker, visit->in_public);
    g_autoptr(GPtrArray) private_seats =
        visit->in_public ? find_seats(router, visit->speaker, FALSE) : g_ptr_array_new();
    for (guint i = 0; i < private_seats->len; i++) {
        if (room_table_is(chat_seat_match(private_seats->pdata[i])))
            g_ptr_array_add(seats, private_seats->pdata[i]);
    }
    return seats;
}

static ChatSeat *find_own_seat(GuestRouter *router, const Visit *visit, Recognition *who)
{
    g_autoptr(GPtrArray) seats = find_seats_of(router, visit);
    Tally *tally =
        visit->input.meaning == GUEST_NUMBER ? router_tally(router, visit->speaker) : NULL;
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

static gboolean has_played_here(const GuestRouter *router, const Visit *visit)
{
    DuelName duel;
    return guest_list_find(
               &(GuestKey){account_address(router->account), visit->speaker, visit->in_public},
               &duel) != GUEST_UNKNOWN;
}

/* A private chat has room for one game. */
static void fill_table(GuestRouter *router, const Visit *visit, ChatSeat *seat)
{
    const char *opener = chat_seat_guest(chat_seat_at(chat_seat_match(seat), SEAT_OWN));
    g_autoptr(GPtrArray) openers = find_seats(router, opener, FALSE);
    g_autoptr(GPtrArray) speakers = find_seats(router, visit->speaker, FALSE);
    chat_seat_note_line(seat, visit->line);
    chat_seat_fill(seat, visit->speaker, openers->len + speakers->len > 0);
}

static void answer_play(GuestRouter *router, const Visit *visit, const ChatSeat *last)
{
    const Policy *policy = router->policy;
    guest_list_set_stopped(account_address(router->account), visit->speaker, FALSE);
    g_autoptr(GPtrArray) empty_seats =
        visit->in_public ? find_seats(router, visit->line->peer, TRUE) : g_ptr_array_new();
    if (empty_seats->len > 0) {
        fill_table(router, visit, empty_seats->pdata[0]);
    } else if (policy->takes_guests ||
               (policy->inviters != INVITERS_NOBODY && !policy->no_display)) {
        router_start_match(router, visit, last);
    } else {
        g_autofree char *refusal = guest_narration_request_refused();
        router_hint(router, visit, refusal);
    }
}

static void answer_stop(GuestRouter *router, const Visit *visit)
{
    g_autofree char *line =
        guest_list_set_stopped(account_address(router->account), visit->speaker, TRUE)
            ? g_strdup_printf(
                  _("There will be no more reminders or invitations, until you write “%s” for a "
                    "new game."),
                  guest_input_word(GUEST_PLAY))
            : g_strdup(_("That cannot be saved here just now. Try again later."));
    router_hint(router, visit, line);
}

static gboolean is_with(const Match *match, const void *peer)
{
    return g_str_equal(match_peer(match, NULL), peer);
}

/* Somebody who has played, by chat or with a Parlour of their own, may just be chatting. */
static gboolean needs_explaining(const GuestRouter *router, const Visit *visit,
                                 const ChatSeat *last)
{
    GuestMeaning meaning = visit->input.meaning;
    if (!router->policy->takes_guests)
        return FALSE;
    if (visit->in_public)
        return meaning == GUEST_HELP && visit->names_us;
    if (meaning == GUEST_CONVERSATION || meaning == GUEST_YES || meaning == GUEST_NO)
        return !visit->line->waited && !last &&
               !match_list_search(router->matches, is_with, visit->speaker);
    return !visit->line->waited || last || meaning == GUEST_HELP || meaning == GUEST_PLAY_WITH;
}

static gint64 time_since(const ChatSeat *last)
{
    const DuelState *state = last ? duel_state(match_duel(chat_seat_match(last))) : NULL;
    return state
               ? clock_now() - (state->stage == STAGE_STARTED ? state->progress_at
                                                              : MIN(state->expires_at, clock_now()))
               : DUEL_NEVER;
}

/* Whether it is a move in a game whose ending may be news to them. */
static gboolean is_late_move(const Visit *visit, const ChatSeat *last)
{
    const Duel *duel = last ? match_duel(chat_seat_match(last)) : NULL;
    return duel && visit->input.meaning == GUEST_MOVES && !visit->in_public && duel_is_over(duel) &&
           !duel_position(duel)->standing.is_over &&
           guest_moves_fit(visit->input.moves, duel_position(duel)) &&
           (time_since(last) < DAY || duel_outcome(duel).ending == ENDING_LAPSE) &&
           !duel_is_behind(duel);
}

/* With no game to know its copies by, a line is taken as one if it is as old as such a game. */
static gboolean is_new_outside_game(const Visit *visit, ChatSeat *last)
{
    if (last)
        return visit->input.meaning == GUEST_CONVERSATION || chat_seat_note_line(last, visit->line);
    return !visit->line->sent_at ||
           clock_now() - visit->line->sent_at < SWEEP_SETTLED_SECONDS * DUEL_SECOND;
}

/* A new string: who the speaker has just played at a private table, if they mean the same again. */
static char *rematch_opponent(const Visit *visit, const ChatSeat *last)
{
    gboolean is_fresh = last && duel_is_over(match_duel(chat_seat_match(last))) &&
                        time_since(last) < HOUR && !visit->input.rules && !visit->in_public;
    return is_fresh ? private_table_opponent(chat_seat_match(last), visit->speaker) : NULL;
}

static void answer_play_with(GuestRouter *router, const Visit *visit, const ChatSeat *last)
{
    const char *own = account_address(router->account);
    if (visit->level || g_strcmp0(visit->invitee, own) == 0) {
        answer_play(router, visit, last);
    } else if (visit->invitee) {
        guest_list_set_stopped(own, visit->speaker, FALSE);
        router_invite(router, visit, visit->invitee, NULL);
    } else {
        router_hint(
            router, visit,
            _("After “play”, write a person’s address, their nick if we are in a room, or a "
              "level: easy, medium, greedy or expert."));
    }
}

static gboolean is_late_yes(const Visit *visit, const ChatSeat *last)
{
    const Match *match = last && !visit->in_public ? chat_seat_match(last) : NULL;
    return match && visit->input.meaning == GUEST_YES && match_phase(match) == MATCH_CLOSED &&
           chat_seat_at(match, SEAT_OWN);
}

static void hear_outside_game(GuestRouter *router, const Visit *visit)
{
    gboolean is_elsewhere = FALSE;
    GuestMeaning meaning = visit->input.meaning;
    gboolean takes_guests = router->policy->takes_guests;
    if (visit->line->is_reaction || !(takes_guests || has_played_here(router, visit)))
        return;
    ChatSeat *last = find_last_seat(router, visit, &is_elsewhere);
    if (is_elsewhere || !is_new_outside_game(visit, last))
        return;
    /* Between friends, "again" and "stop" are soon about other things. */
    gboolean is_in_the_air = takes_guests
                                 ? !visit->in_public || visit->names_us || time_since(last) < HOUR
                                 : time_since(last) < ENCORE_DAYS * DAY;
    gboolean asks_to_play = meaning == GUEST_PLAY && (is_in_the_air || !visit->input.is_encore);
    g_autofree char *opponent = asks_to_play ? rematch_opponent(visit, last) : NULL;
    if (opponent) {
        guest_list_set_stopped(account_address(router->account), visit->speaker, FALSE);
        router_invite(router, visit, opponent, last);
    } else if (meaning == GUEST_PLAY_WITH && router->policy->may_invite && !visit->in_public) {
        answer_play_with(router, visit, last);
    } else if (asks_to_play) {
        answer_play(router, visit, last);
    } else if (meaning == GUEST_STOP && is_in_the_air) {
        answer_stop(router, visit);
    } else if (is_late_yes(visit, last)) {
        router_hint(router, visit,
                    _("That invitation is no longer open. To invite somebody yourself, write "
                      "“play” and their address."));
    } else if (is_late_move(visit, last)) {
        g_autofree char *result = guest_make_plain(
            guest_narration_result(match_duel(chat_seat_match(last)), &(GamesSoFar){0}));
        router_hint(router, visit, result);
    } else if (needs_explaining(router, visit, last)) {
        router_explain(router, visit);
    }
}

/* Naming the one whose invitation waits accepts it. */
static void hear_play_with_in_game(GuestRouter *router, const Visit *visit, ChatSeat *seat)
{
    const Match *match = chat_seat_match(seat);
    g_autofree char *opponent = private_table_opponent(match, visit->speaker);
    if (opponent && g_strcmp0(opponent, visit->invitee) == 0) {
        chat_seat_hear(seat, &(GuestInput){.meaning = GUEST_PLAY}, visit->line);
    } else if (chat_seat_note_line(seat, visit->line)) {
        router_hint(
            router, visit,
            match_phase(match) == MATCH_CALLING
                ? _("An invitation is still open in this chat. Write “no” to close it first.")
                : _("You have a game under way. Finish it first, or write “resign”."));
    }
}

static void hear_in_game(GuestRouter *router, const Visit *visit, ChatSeat *seat)
{
    if (visit->input.meaning == GUEST_PLAY_WITH && router->policy->may_invite &&
        !visit->in_public) {
        hear_play_with_in_game(router, visit, seat);
        return;
    }
    if (visit->input.meaning != GUEST_STOP) {
        chat_seat_hear(seat, &visit->input, visit->line);
    } else if (chat_seat_note_line(seat, visit->line)) {
        answer_stop(router, visit);
        chat_seat_decline(seat);
    }
}

static void hear_owner(GuestRouter *router, const ChatLine *line)
{
    g_autoptr(GPtrArray) seats = find_seats(router, line->peer, FALSE);
    if (seats->len > 0)
        chat_seat_hear(seats->pdata[0], &(GuestInput){0}, line);
}

/* The archive may bring again a line that was answered before the game was there to note it. */
static gboolean is_overtaken(const ChatLine *line, const ChatSeat *seat)
{
    const DuelState *state = duel_state(match_duel(chat_seat_match(seat)));
    LineMark mark = line_mark_of(line, clock_now());
    return mark.has_waited && state->stage == STAGE_STARTED &&
           line_mark_is_before(&mark, state->progress_at);
}

/* It may have been a move, or a `play`. */
static void hear_unreadable(GuestRouter *router, const Visit *visit)
{
    g_autoptr(GPtrArray) seats = find_seats(router, visit->speaker, FALSE);
    ChatSeat *seat = seats->len > 0 ? seats->pdata[0] : NULL;
    gboolean is_elsewhere = FALSE;
    ChatSeat *latest = seat ? seat : find_last_seat(router, visit, &is_elsewhere);
    if (latest && (is_overtaken(visit->line, latest) || !chat_seat_note_line(latest, visit->line)))
        return;
    if (router->policy->takes_guests)
        router_hint(
            router, visit,
            _("I cannot read encrypted messages. Turn encryption off in this chat, and send that "
              "again."));
    else if (seat)
        router_hint(router, visit,
                    _("The game could not decrypt that message. If it was a move, send it again."));
}

/* Unless it proves the right to a seat, it is a move that is too long, or talk. */
static void read_number(Visit *visit, Recognition who)
{
    GuestInput *input = &visit->input;
    g_snprintf(input->moves, sizeof input->moves, "%u", input->number);
    input->meaning = who == RETURNED     ? GUEST_BOARD
                     : who == RECOGNISED ? GUEST_MOVES
                                         : GUEST_CONVERSATION;
}

static void hear_guest(GuestRouter *router, Visit *visit)
{
    GuestMeaning meaning = visit->input.meaning;
    Recognition who;
    ChatSeat *seat = find_own_seat(router, visit, &who);
    if (meaning == GUEST_NUMBER)
        read_number(visit, who);
    if (seat)
        hear_in_game(router, visit, seat);
    else if (who == UNPROVEN && meaning != GUEST_PLAY && meaning != GUEST_CONVERSATION)
        router_hint(router, visit, _("To take this seat again, write the number that I sent you."));
    else
        hear_outside_game(router, visit);
}

/* The seat only asks about it, and the answer comes through the room. */
static void hear_unproven(GuestRouter *router, Visit *visit)
{
    g_autoptr(GPtrArray) seats = find_seats(router, visit->speaker, FALSE);
    if (seats->len > 0)
        chat_seat_hear(seats->pdata[0], &visit->input, visit->line);
    else if (presence_has(account_presence(router->account), visit->speaker))
        hear_guest(router, visit);
}

static void on_heard(GuestRouter *router, const ChatLine *line)
{
    gboolean in_public = line->kind == PEER_ROOM;
    if (in_public &&
        (!router->policy->takes_guests || !line->nick || line->is_own || line->is_unreadable))
        return;
    if (line->is_own) {
        hear_owner(router, line);
        return;
    }
    const char *nick = account_nickname(router->account, account_room(router->account, line->peer));
    g_autofree char *speaker =
        in_public ? g_strjoin("/", line->peer, line->nick, NULL) : g_strdup(line->peer);
    Visit visit = {.line = line,
                   .speaker = speaker,
                   .in_public = in_public,
                   .input = guest_input_read_as(line->text, nick)};
    visit.names_us = in_public && visit.input.meaning != GUEST_CONVERSATION &&
                     guest_input_read(line->text).meaning == GUEST_CONVERSATION;
    gboolean has_argument = visit.input.meaning == GUEST_PLAY_WITH;
    g_autofree char *invitee =
        has_argument ? private_table_read_invitee(router->account, speaker, visit.input.argument)
                     : NULL;
    visit.invitee = invitee;
    visit.level = has_argument && !invitee ? guest_level_read(visit.input.argument) : NULL;
    ChatLine whisper = *line;
    /* `play ann` or `play easy` before a whole room asks for a game in private. */
    if (in_public && (visit.invitee || visit.level)) {
        whisper.kind = PEER_OCCUPANT;
        whisper.peer = speaker;
        whisper.nick = NULL;
        visit.line = &whisper;
        visit.in_public = FALSE;
    }
    if (router->policy->takes_guests && !visit.in_public)
        private_table_note_line(router->account, speaker, visit.input.meaning);
    if (line->is_unreadable)
        hear_unreadable(router, &visit);
    else if (line_is_unproven(line))
        hear_unproven(router, &visit);
    else if (!in_public || visit.input.meaning != GUEST_CONVERSATION)
        hear_guest(router, &visit);
}

static void wake_games_of(GuestRouter *router, const char *guest)
{
    match_list_wake_guest(router->matches, guest, FALSE);
    DuelName last;
    if (guest_list_find(&(GuestKey){account_address(router->account), guest, FALSE}, &last) ==
        GUEST_FORMER)
        match_list_wake(router->matches, &last);
}

static void on_fate(GuestRouter *router, const Fate *fate)
{
    if (fate->kind != FATE_BOUNCED)
        return;
    g_autofree char *bare = fate->from ? jid_bare(fate->from) : NULL;
    if (bare)
        wake_games_of(router, account_room(router->account, bare) ? fate->from : bare);
    g_autoptr(GPtrArray) matches = match_list_hold_all(router->matches);
    for (guint i = 0; i < matches->len; i++) {
        for (SeatPlace place = SEAT_OWN; place <= SEAT_PEER; place++) {
            ChatSeat *seat = chat_seat_at(matches->pdata[i], place);
            if (seat)
                chat_seat_note_bounce(seat, fate);
        }
    }
}

/* The page's button stands for "play" with the same terms, while this is the guest's last game. */
static void start_rematch(GuestRouter *router, ChatSeat *seat, const Seat *base)
{
    const GameTerms *terms = &duel_state(base->duel)->terms.game;
    g_autofree char *guest =
        g_key_file_get_string(match_file_keys(base->file), base->group, SEAT_KEY_GUEST, NULL);
    g_autofree char *opponent = private_table_opponent(base->match, guest);
    ChatLine line = {
        .kind = jid_resource(guest) ? PEER_OCCUPANT : PEER_CONTACT, .peer = guest, .text = ""};
    Visit visit = {
        .line = &line,
        .speaker = guest,
        .input = {.meaning = GUEST_PLAY, .rules = terms->rules, .variant = (int)terms->variant}};
    gboolean is_elsewhere = FALSE;
    if (find_last_seat(router, &visit, &is_elsewhere) != seat)
        return;
    if (opponent)
        router_invite(router, &visit, opponent, seat);
    else
        router_start_match(router, &visit, seat);
}

static void on_wants_rematch(GuestRouter *router, Match *match)
{
    for (SeatPlace place = SEAT_OWN; place <= SEAT_PEER; place++) {
        PageSeat *page = page_seat_find(match, place);
        if (page && page_seat_wants_rematch(page) && chat_seat_at(match, place))
            start_rematch(router, chat_seat_at(match, place), match_get_seat(match, place));
        /* A new match would have taken the wish over. */
        if (page && page_seat_wants_rematch(page))
            page_seat_refuse_rematch(page);
    }
}

static void on_added(GuestRouter *router, Match *match)
{
    g_signal_connect_swapped(match, "guest-wants-rematch", G_CALLBACK(on_wants_rematch), router);
    g_signal_connect(match, "milestone", G_CALLBACK(private_table_note_start), NULL);
}

GuestRouter *guest_router_new(MatchList *matches)
{
    Account *account = match_list_account(matches);
    const Policy *policy = match_list_policy(matches);
    GuestRouter *router = g_new0(GuestRouter, 1);
    *router = (GuestRouter){.account = account, .policy = policy, .matches = matches};
    router->tallies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_signal_connect_swapped(account, "heard", G_CALLBACK(on_heard), router);
    g_signal_connect_swapped(account, "fate", G_CALLBACK(on_fate), router);
    g_signal_connect_swapped(matches, "added", G_CALLBACK(on_added), router);
    return router;
}

void guest_router_free(GuestRouter *router)
{
    g_signal_handlers_disconnect_by_data(router->account, router);
    g_signal_handlers_disconnect_by_data(router->matches, router);
    g_hash_table_unref(router->tallies);
    g_free(router);
}
