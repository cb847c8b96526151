#include "plugin/core/seats/chat/chat-seat.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/history.h"
#include "plugin/core/seats/chat/dialogue/stall.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "plugin/core/seats/chat/room-table.h"
#include "plugin/core/seats/chat/sending/remark-sender.h"
#include "plugin/core/seats/page/link-lines.h"
#include "plugin/core/seats/page/page-seat.h"
#include "plugin/core/seats/window/window-seat.h"

/* A guest who is playing will soon move again, and waking a game means dealing all of it anew. */
#define AWAKE_TIME (2 * DUEL_MINUTE)

struct ChatSeat {
    Seat seat;
    char *guest;
    gboolean in_public;
    Dialogue *dialogue;
    RemarkSender *sender;
    gint64 awake_until;
    char *listed; /* as the guest list has them */
    Stage listed_stage;
    gboolean has_told_of_disk;
};

static gboolean is_empty(const ChatSeat *self)
{
    return self->in_public && !jid_resource(self->guest);
}

static void keep_dialogue(ChatSeat *self)
{
    if (!dialogue_needs_storing(self->dialogue))
        return;
    dialogue_save(self->dialogue, match_file_keys(self->seat.file), self->seat.group);
    dialogue_stored(self->dialogue);
    match_file_touch(self->seat.file);
}

static void note_failure(ChatSeat *self, Trouble trouble)
{
    Seat *seat = &self->seat;
    if (trouble == TROUBLE_REFUSED)
        duel_close(seat->duel, CLOSE_UNREACHABLE);
    gboolean is_news = delivery_log_note_failure(seat, trouble);
    if (duel_is_over(seat->duel) && delivery_log_retry_at(seat) == DUEL_NEVER)
        dialogue_skip_ending(self->dialogue);
    keep_dialogue(self);
    if (is_news && !seat->policy->takes_guests)
        delivery_log_tell_owner(seat);
}

/* A result that has bounced takes a settled game out again, so that it is woken for each try. */
static void note_owed_ending(const Seat *seat)
{
    gboolean is_owed = FALSE;
    for (SeatPlace place = SEAT_OWN; place <= SEAT_PEER && duel_is_settled(seat->duel); place++) {
        const ChatSeat *each = chat_seat_at(seat->match, place);
        is_owed |= each && dialogue_owes_ending(each->dialogue, seat->duel);
    }
    match_file_set_flag(seat->file, MATCH_KEY_ENDING_OWED, is_owed);
}

static void on_sent(const Remark *remark, Trouble trouble, void *data)
{
    ChatSeat *self = data;
    dialogue_delivering(self->dialogue, NULL, clock_now());
    keep_dialogue(self);
    if (remark) {
        dialogue_delivered(self->dialogue, remark);
        delivery_log_note_departure(&self->seat);
        keep_dialogue(self);
        if (!stall_has_reminded(&self->seat))
            self->awake_until = clock_now() + AWAKE_TIME;
        match_linger(self->seat.match);
        /* Said again after a crash, a result would fall into the next game. */
        if (remark->told.end)
            match_file_flush(self->seat.file);
    } else if (trouble != TROUBLE_NONE) {
        note_failure(self, trouble);
    }
    match_pump(self->seat.match);
}

static void set_guest(ChatSeat *self, const char *guest)
{
    Seat *seat = &self->seat;
    char *copy = g_strdup(guest);
    g_free(self->guest);
    self->guest = copy;
    g_key_file_set_string(match_file_keys(seat->file), seat->group, SEAT_KEY_GUEST, copy);
    match_file_touch(seat->file);
    if (!self->in_public && jid_resource(copy) && seat->place == SEAT_PEER)
        match_file_set_address(seat->file, copy, account_presence(seat->account));
}

/* The list follows the duel's file, so that it never names one that is not there. */
static void keep_listed(ChatSeat *self)
{
    const Seat *seat = &self->seat;
    const DuelState *state = duel_state(seat->duel);
    gboolean has_moved = g_strcmp0(self->guest, self->listed) != 0;
    if (!match_file_is_open(seat->file) || is_empty(self) ||
        (!has_moved && self->listed_stage == state->stage))
        return;
    GuestKey key = {account_address(seat->account), self->listed, self->in_public};
    if (has_moved && key.guest)
        guest_list_forget(&key);
    key.guest = self->guest;
    g_clear_pointer(&self->listed, g_free);
    DuelName name = match_file_name(seat->file);
    if (guest_list_note(&key, &name, state->stage == STAGE_STARTED, NULL))
        self->listed = g_strdup(self->guest);
    self->listed_stage = state->stage;
}

static Reach reach_of(const ChatSeat *self)
{
    if (!account_is_online(self->seat.account))
        return REACH_OFFLINE;
    gboolean in_room = self->in_public || jid_resource(self->guest);
    return in_room && !account_room(self->seat.account, self->guest) ? REACH_OUT_OF_ROOM
                                                                     : REACH_ONLINE;
}

/* The server keeps a message for a contact who is offline, but a room bounces one. */
static gboolean can_be_told(const ChatSeat *self)
{
    const Account *account = self->seat.account;
    return account_can_say(account) && reach_of(self) == REACH_ONLINE &&
           clock_now() >= delivery_log_retry_at(&self->seat) &&
           (self->in_public || !jid_resource(self->guest) ||
            presence_has(account_presence(account), self->guest));
}

/* A new string: the guest, or the room in which they play. */
static char *conversation_of(const ChatSeat *self, PeerKind *kind)
{
    *kind = self->in_public ? PEER_ROOM : jid_resource(self->guest) ? PEER_OCCUPANT : PEER_CONTACT;
    return self->in_public ? jid_bare(self->guest) : g_strdup(self->guest);
}

/* Nothing is said of a game until it is stored, but for the reason why not. */
static gboolean is_stored(ChatSeat *self)
{
    const Seat *seat = &self->seat;
    if (!match_file_error(seat->file) && match_file_flush(seat->file)) {
        self->has_told_of_disk = FALSE;
        return TRUE;
    }
    if (!self->has_told_of_disk && duel_state(seat->duel)->stage == STAGE_STARTED) {
        PeerKind kind;
        g_autofree char *peer = conversation_of(self, &kind);
        g_autofree char *line = guest_narration_cannot_save();
        self->has_told_of_disk = TRUE;
        account_say(seat->account, kind, peer, line);
    }
    return FALSE;
}

static gboolean store_before_speaking(ChatSeat *self)
{
    g_autoptr(Remark) remark = dialogue_next(self->dialogue, self->seat.duel);
    dialogue_delivering(self->dialogue, remark, clock_now());
    keep_dialogue(self);
    if (is_stored(self))
        return TRUE;
    dialogue_delivering(self->dialogue, NULL, clock_now());
    keep_dialogue(self);
    return FALSE;
}

/* The record of this game is among them by now. */
static void count_games(ChatSeat *self)
{
    g_autofree char *opponent = match_file_opponent(self->seat.file);
    HeadToHead results = history_against(opponent);
    dialogue_circumstances(self->dialogue)->so_far =
        (GamesSoFar){.won = results.won, .drawn = results.drawn, .lost = results.lost};
}

static void on_turn(void *self)
{
    match_pump(((ChatSeat *)self)->seat.match);
}

/* Stores the match, and then says what is owed. */
static void speak(ChatSeat *self)
{
    Seat *seat = &self->seat;
    if (!can_be_told(self) || remark_sender_is_busy(self->sender))
        return;
    gboolean owes_link = link_lines_are_owed(seat);
    gboolean has_remark = owes_link || (dialogue_has_remark(self->dialogue, seat->duel) &&
                                        !link_lines_hold_ending(seat));
    has_remark = has_remark && pacer_take_turn(account_pacer(seat->account), on_turn, self, NULL);
    if (has_remark && !(owes_link ? is_stored(self) : store_before_speaking(self)))
        return;
    keep_listed(self);
    if (view_phase_of(seat->duel) == MATCH_PLAYING && !duel_is_over(seat->duel))
        identity_note_first(seat, self->guest);
    if (!has_remark)
        return;
    if (duel_is_over(seat->duel) && match_has_owner(seat->match))
        count_games(self);
    PeerKind kind;
    g_autofree char *peer = conversation_of(self, &kind);
    if (!owes_link) {
        remark_sender_deliver(self->sender, kind, peer, dialogue_next(self->dialogue, seat->duel));
        return;
    }
    g_autofree char *line = link_lines_take(seat);
    if (line)
        account_say(seat->account, kind, peer, line);
    match_pump_soon(seat->match);
}

static gboolean has_stopped(const ChatSeat *self)
{
    return guest_list_has_stopped(account_address(self->seat.account), self->guest);
}

static void follow_page(ChatSeat *self)
{
    if (self->in_public || !page_seat_find(self->seat.match, self->seat.place))
        return;
    chat_seat_set_quiet(self, link_lines_replace_boards(&self->seat));
    if (link_lines_ending_was_seen(&self->seat) &&
        dialogue_owes_ending(self->dialogue, self->seat.duel))
        dialogue_skip_ending(self->dialogue);
    link_lines_follow(&self->seat);
    if (!link_lines_replace_boards(&self->seat) ||
        !dialogue_is_quiet(self->dialogue, self->seat.duel))
        return;
    /* With nothing heard, the dialogue only notes whose turn it is. It would find that out again
     * after a crash, so this waits for the next move's write. */
    keep_dialogue(self);
    while (dialogue_act(self->dialogue, self->seat.duel, clock_now()))
        dialogue_save(self->dialogue, match_file_keys(self->seat.file), self->seat.group);
    dialogue_stored(self->dialogue);
}

static void load_dialogue(ChatSeat *self, gint64 moved_at)
{
    const Seat *seat = &self->seat;
    self->dialogue = dialogue_load(match_file_keys(seat->file), seat->group, seat_player(seat),
                                   self->in_public, moved_at);
}

/* The guest of a table goes on before the whole room, or in private. */
static void move_conversation(ChatSeat *self, gboolean in_public)
{
    Seat *seat = &self->seat;
    if (self->listed)
        guest_list_forget(
            &(GuestKey){account_address(seat->account), self->listed, self->in_public});
    g_clear_pointer(&self->listed, g_free);
    self->in_public = in_public;
    g_key_file_set_boolean(match_file_keys(seat->file), seat->group, SEAT_KEY_IN_PUBLIC, in_public);
    set_guest(self, self->guest);
    dialogue_save(self->dialogue, match_file_keys(seat->file), seat->group);
    dialogue_free(self->dialogue);
    load_dialogue(self, clock_now());
}

/* A room says that it forbids private messages only by refusing one. */
static void follow_table(ChatSeat *self)
{
    Seat *seat = &self->seat;
    const Membership *room = account_room(seat->account, self->guest);
    if (self->in_public || !room || !room_table_is(seat->match))
        return;
    if (room->forbids_private && !remark_sender_is_busy(self->sender)) {
        move_conversation(self, TRUE);
        dialogue_untell(self->dialogue, seat->duel);
        delivery_log_note_success(seat);
        delivery_log_retry_now(seat);
    } else if (seat->place == SEAT_OWN) {
        room_table_announce(seat);
    }
}

static void act(Seat *seat)
{
    ChatSeat *self = (ChatSeat *)seat;
    follow_table(self);
    dialogue_circumstances(self->dialogue)->only_deals =
        chat_seat_at(seat->match, SEAT_OWN) != NULL;
    dialogue_circumstances(self->dialogue)->faces_computer =
        seat->policy->computer && match_has_owner(seat->match);
    if (duel_state(seat->duel)->stage == STAGE_CALLING && seat->place == SEAT_PEER &&
        !self->in_public && !dialogue_has_told_rules(self->dialogue) && has_stopped(self)) {
        duel_close(seat->duel, CLOSE_NOT_ALLOWED);
        match_want_window(seat->match);
    }
    follow_page(self);
    guint moves = duel_state(seat->duel)->count;
    while (!remark_sender_is_busy(self->sender) &&
           dialogue_act(self->dialogue, seat->duel, clock_now())) {
        keep_dialogue(self);
        match_deal(seat->match);
        /* The other seat may have had its turn in this round already. */
        match_pump_soon(seat->match);
    }
    keep_dialogue(self);
    /* The host lets go of a line once we have it, so a move cannot wait for its answer. */
    if (moves != duel_state(seat->duel)->count)
        is_stored(self);
    gboolean is_present =
        !self->in_public || presence_has(account_presence(seat->account), self->guest);
    if (!remark_sender_is_busy(self->sender))
        stall_act(seat, self->dialogue, self->guest, is_present);
    keep_dialogue(self);
    speak(self);
    note_owed_ending(seat);
}

static void describe(Seat *seat, MatchView *view)
{
    if (duel_is_local(seat->duel))
        view->by_chat = TRUE;
    else
        view->is_ours = TRUE;
}

static char *explain(Seat *seat, const MatchView *view)
{
    const DuelState *state = duel_state(seat->duel);
    const char *name = view->names[seat_player(seat)];
    if (view->phase == MATCH_CLOSED && ((ChatSeat *)seat)->in_public)
        return g_strdup(_("The table closed before a game began."));
    if (view->phase == MATCH_CLOSED && state->close_reason == CLOSE_EXPIRED && state->calling)
        return g_strdup_printf(_("%s did not answer within a week."), name);
    if (view->phase == MATCH_CLOSED && state->close_reason == CLOSE_NOT_ALLOWED && state->calling)
        return g_strdup_printf(
            /* Translators: a name, and the word that a guest types. */
            _("%s has asked for no more invitations. They can write “%s” to you for a game."), name,
            guest_input_word(GUEST_PLAY));
    if (view->phase <= MATCH_PLAYING && delivery_log_trouble(seat) != TROUBLE_NONE)
        return delivery_log_describe_trouble(seat);
    if (view->phase == MATCH_CALLING && dialogue_has_told_rules(((ChatSeat *)seat)->dialogue))
        return g_strdup_printf(_("%s has the rules in the chat. The game opens when they answer."),
                               name);
    return NULL;
}

static void report(const Seat *seat, SeatStatus *status)
{
    const ChatSeat *self = (const ChatSeat *)seat;
    const DuelState *state = duel_state(seat->duel);
    status->reach = reach_of(self);
    status->is_pending =
        !dialogue_is_quiet(self->dialogue, seat->duel) || link_lines_are_owed(seat);
    status->owes_ending = dialogue_owes_ending(self->dialogue, seat->duel);
    if (status->is_pending && can_be_told(self))
        status->activity = ACTIVITY_BUSY | ACTIVITY_LIVE;
    status->keeps_awake = clock_now() < self->awake_until || state->stage == STAGE_INVITED;
    /* Against another Parlour, the guest is at the board for as long as the game goes on. */
    if (!duel_is_local(seat->duel) && view_phase_of(seat->duel) <= MATCH_PLAYING) {
        status->attention = ATTENTION_PRESENT;
        status->keeps_awake = status->is_pending = TRUE;
    }
    if (clock_now() < self->awake_until)
        status->deadline = self->awake_until;
    status->due_at = state->stage == STAGE_CALLING ? state->expires_at : stall_due_at(seat);
    if (status->is_pending && delivery_log_retry_at(seat) > clock_now())
        status->due_at = MIN(status->due_at, delivery_log_retry_at(seat));
}

/* Coming and going ends nothing by chat, but for a table that has not begun. */
static void notice(Seat *seat, const PeerEvent *event)
{
    ChatSeat *self = (ChatSeat *)seat;
    g_autofree char *bare = jid_bare(self->guest);
    if (!event_concerns(event, bare))
        return;
    gboolean has_left = event->kind == EVENT_DEPARTURE && g_str_equal(event->from, self->guest);
    if (has_left && event->renamed)
        set_guest(self, event->renamed);
    else if (has_left && self->in_public)
        duel_close(seat->duel, CLOSE_PEER_LEFT);
    if (event->kind == EVENT_ARRIVAL && g_str_equal(event->from, self->guest))
        delivery_log_retry_now(seat);
    match_pump_soon(seat->match);
}

static void stop(Seat *seat)
{
    pacer_leave_queue(account_pacer(seat->account), seat);
    g_clear_pointer(&((ChatSeat *)seat)->sender, remark_sender_free);
}

static void chat_seat_free(Seat *seat)
{
    ChatSeat *self = (ChatSeat *)seat;
    stop(seat);
    dialogue_free(self->dialogue);
    g_free(self->guest);
    g_free(self->listed);
    g_free(self);
}

static const SeatKind chat_kind = {
    .name = CHAT_SEAT,
    .act = act,
    .describe = describe,
    .explain = explain,
    .report = report,
    .notice = notice,
    .stop = stop,
    .free = chat_seat_free,
};

static ChatSeat *sit_down(Match *match, SeatPlace place)
{
    ChatSeat *self = g_new0(ChatSeat, 1);
    match_seat(match, place, &chat_kind, &self->seat);
    self->sender = remark_sender_new(&self->seat, on_sent, self);
    return self;
}

ChatSeat *chat_seat_take(Match *match, SeatPlace place, const char *guest, gboolean in_public)
{
    ChatSeat *self = sit_down(match, place);
    self->in_public = in_public;
    g_key_file_set_boolean(match_file_keys(self->seat.file), self->seat.group, SEAT_KEY_IN_PUBLIC,
                           in_public);
    set_guest(self, guest);
    load_dialogue(self, clock_now());
    return self;
}

void chat_seat_resume(Match *match, SeatPlace place)
{
    ChatSeat *self = sit_down(match, place);
    const Seat *seat = &self->seat;
    GKeyFile *keys = match_file_keys(seat->file);
    char *guest = g_key_file_get_string(keys, seat->group, SEAT_KEY_GUEST, NULL);
    self->guest = guest ? guest : g_strdup(match_peer(match, NULL));
    self->in_public = g_key_file_get_boolean(keys, seat->group, SEAT_KEY_IN_PUBLIC, NULL);
    load_dialogue(self, duel_state(seat->duel)->progress_at);
    DuelName listed;
    GuestKey key = {account_address(seat->account), self->guest, self->in_public};
    if (guest_list_find(&key, &listed) != GUEST_UNKNOWN) {
        self->listed = g_strdup(self->guest);
        self->listed_stage = duel_state(seat->duel)->stage;
    }
}

ChatSeat *chat_seat_find(const Match *match, const char *guest, gboolean in_public)
{
    for (SeatPlace place = SEAT_OWN; place <= SEAT_PEER; place++) {
        ChatSeat *self = match_find_seat(match, place, &chat_kind);
        if (self && self->in_public == in_public && g_str_equal(self->guest, guest))
            return self;
    }
    return NULL;
}

Match *chat_seat_match(const ChatSeat *seat)
{
    return seat->seat.match;
}

void chat_seat_follow(ChatSeat *seat, const ChatSeat *last)
{
    dialogue_follow(seat->dialogue, last->dialogue);
    keep_dialogue(seat);
}

/* Whoever writes "play" gets a new link, and so takes back one that got out. */
void chat_seat_add_page(ChatSeat *seat, const ChatSeat *last)
{
    const Seat *base = &seat->seat;
    if (!base->policy->pages)
        return;
    PageSeat *before = last ? page_seat_find(last->seat.match, last->seat.place) : NULL;
    gboolean is_invited = base->place == SEAT_PEER && chat_seat_at(base->match, SEAT_OWN);
    gboolean goes_on = before && (is_invited || page_seat_wants_rematch(before));
    PageSeat *page = goes_on ? page_seat_follow(base->match, base->place, before)
                             : page_seat_add(base->match, base->place);
    if (before && !page_seat_is_in_use(before))
        page_seat_set_aside(page);
}

void chat_seat_fill(ChatSeat *seat, const char *occupant, gboolean in_public)
{
    set_guest(seat, occupant);
    room_table_mark(seat->seat.match);
    for (SeatPlace place = SEAT_OWN; place <= SEAT_PEER && !in_public; place++) {
        ChatSeat *each = chat_seat_at(seat->seat.match, place);
        move_conversation(each, FALSE);
        chat_seat_add_page(each, NULL);
    }
    duel_peer_accepts(seat->seat.duel, jid_resource(occupant), clock_now());
    match_linger(seat->seat.match);
    match_carry_out(seat->seat.match);
}

Recognition chat_seat_recognise(ChatSeat *seat, const GuestInput *input)
{
    return identity_check(&seat->seat, seat->guest, input);
}

static Reply reply_of(const ChatSeat *seat, const ChatLine *line)
{
    /* A room gives our messages ids of its own. */
    if (!line->reply_to || seat->in_public)
        return REPLY_NONE;
    return delivery_log_has_ticket(&seat->seat, line->reply_to) ? REPLY_TO_GAME : REPLY_TO_OTHER;
}

void chat_seat_hear(ChatSeat *seat, const GuestInput *input, const ChatLine *line)
{
    Reply reply = reply_of(seat, line);
    /* Whoever has opened a table can only close it again. */
    if ((seat->in_public && match_phase(seat->seat.match) == MATCH_CALLING &&
         input->meaning != GUEST_RESIGN) ||
        (line->is_reaction && reply != REPLY_TO_GAME))
        return;
    LineMark mark = line_mark_of(line, clock_now());
    if (line->is_own) {
        dialogue_interrupt(seat->dialogue, &mark);
    } else {
        if (!mark.is_unproven && dialogue_is_new_line(seat->dialogue, &mark) &&
            link_lines_hear(&seat->seat, input->meaning))
            dialogue_note_line(seat->dialogue, &mark);
        else
            dialogue_hear(seat->dialogue, input, &mark, reply);
        delivery_log_note_success(&seat->seat);
        seat->awake_until = clock_now() + AWAKE_TIME;
    }
    delivery_log_retry_now(&seat->seat);
    match_linger(seat->seat.match);
    match_pump(seat->seat.match);
}

gboolean chat_seat_note_line(ChatSeat *seat, const ChatLine *line)
{
    LineMark mark = line_mark_of(line, clock_now());
    gboolean is_new = dialogue_note_line(seat->dialogue, &mark);
    delivery_log_retry_now(&seat->seat);
    keep_dialogue(seat);
    match_pump_soon(seat->seat.match);
    return is_new;
}

void chat_seat_note_bounce(ChatSeat *seat, const Fate *fate)
{
    if (!delivery_log_has_ticket(&seat->seat, fate->ticket))
        return;
    dialogue_untell(seat->dialogue, seat->seat.duel);
    stall_note_bounce(&seat->seat);
    note_failure(seat, delivery_log_trouble_of(fate));
    match_pump_soon(seat->seat.match);
}

void chat_seat_decline(ChatSeat *seat)
{
    duel_close(seat->seat.duel, CLOSE_DECLINED);
    match_carry_out(seat->seat.match);
}

void chat_seat_set_quiet(ChatSeat *seat, gboolean is_quiet)
{
    Circumstances *circumstances = dialogue_circumstances(seat->dialogue);
    if (circumstances->is_quiet != is_quiet)
        match_pump_soon(seat->seat.match);
    circumstances->is_quiet = is_quiet;
}

ChatSeat *chat_seat_at(const Match *match, SeatPlace place)
{
    return match_find_seat(match, place, &chat_kind);
}

const char *chat_seat_guest(const ChatSeat *seat)
{
    return seat->guest;
}
