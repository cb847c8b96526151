#include "plugin/core/seats/chat/chat-seat.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "plugin/core/seats/chat/remark-sender.h"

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

static void on_sent(const Remark *remark, void *data)
{
    ChatSeat *self = data;
    if (remark) {
        dialogue_delivered(self->dialogue, remark);
        keep_dialogue(self);
        self->awake_until = clock_now() + AWAKE_TIME;
    }
    if (remark && remark->board)
        match_file_touch(self->seat.file);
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
        match_file_set_address(seat->file, copy,
                               presence_real_address(account_presence(seat->account), copy));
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
    g_autofree char *id = game_id_to_text(&state->id);
    if (guest_list_note(&key, id, state->stage == STAGE_STARTED, NULL))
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
           (self->in_public || !jid_resource(self->guest) ||
            presence_has(account_presence(account), self->guest));
}

/* Stores the match, and then says what is owed. */
static void speak(ChatSeat *self)
{
    Seat *seat = &self->seat;
    if (!can_be_told(self) || remark_sender_is_busy(self->sender) || match_file_error(seat->file))
        return;
    g_autoptr(Remark) remark = dialogue_next(self->dialogue, seat->duel);
    if (remark && (!pacer_is_clear(account_pacer(seat->account)) || !match_file_flush(seat->file)))
        return;
    keep_listed(self);
    if (view_phase_of(seat->duel) == MATCH_PLAYING && !duel_is_over(seat->duel))
        identity_note_first(seat, self->guest);
    if (!remark)
        return;
    g_autofree char *room = self->in_public ? jid_bare(self->guest) : NULL;
    PeerKind kind = room ? PEER_ROOM : jid_resource(self->guest) ? PEER_OCCUPANT : PEER_CONTACT;
    remark_sender_deliver(self->sender, kind, room ? room : self->guest, g_steal_pointer(&remark));
}

static void act(Seat *seat)
{
    ChatSeat *self = (ChatSeat *)seat;
    while (!remark_sender_is_busy(self->sender) &&
           dialogue_act(self->dialogue, seat->duel, clock_now())) {
        keep_dialogue(self);
        match_deal(seat->match);
        /* The other seat may have had its turn in this round already. */
        match_pump_soon(seat->match);
    }
    speak(self);
}

static void describe(Seat *seat, MatchView *view)
{
    view->by_chat = TRUE;
}

static char *explain(Seat *seat, const MatchView *view)
{
    const DuelState *state = duel_state(seat->duel);
    const char *name = view->names[seat_player(seat)];
    if (view->phase == MATCH_CLOSED && ((ChatSeat *)seat)->in_public)
        return g_strdup(_("The table closed before a game began."));
    if (view->phase == MATCH_CLOSED && state->close_reason == CLOSE_EXPIRED && state->calling)
        return g_strdup_printf(_("%s did not answer within a week."), name);
    if (view->phase == MATCH_CALLING)
        return g_strdup_printf(_("%s has the rules in the chat. The game opens when they answer."),
                               name);
    return NULL;
}

static void report(const Seat *seat, SeatStatus *status)
{
    const ChatSeat *self = (const ChatSeat *)seat;
    const DuelState *state = duel_state(seat->duel);
    status->reach = reach_of(self);
    status->is_pending = !dialogue_is_quiet(self->dialogue, seat->duel);
    status->owes_ending = dialogue_owes_ending(self->dialogue, seat->duel);
    if (status->is_pending && can_be_told(self))
        status->activity = ACTIVITY_BUSY | ACTIVITY_LIVE;
    status->keeps_awake = clock_now() < self->awake_until || state->stage == STAGE_INVITED;
    if (clock_now() < self->awake_until)
        status->deadline = self->awake_until;
    if (state->stage == STAGE_CALLING)
        status->due_at = state->expires_at;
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
    match_pump_soon(seat->match);
}

static void stop(Seat *seat)
{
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
    self->sender = remark_sender_new(self->seat.account, self->seat.policy->paint_board,
                                     match_file_keys(self->seat.file), on_sent, self);
    return self;
}

static void load_dialogue(ChatSeat *self)
{
    const Seat *seat = &self->seat;
    self->dialogue =
        dialogue_load(match_file_keys(seat->file), seat->group, seat_player(seat), self->in_public);
}

ChatSeat *chat_seat_take(Match *match, SeatPlace place, const char *guest, gboolean in_public)
{
    ChatSeat *self = sit_down(match, place);
    self->in_public = in_public;
    g_key_file_set_boolean(match_file_keys(self->seat.file), self->seat.group, SEAT_KEY_IN_PUBLIC,
                           in_public);
    set_guest(self, guest);
    load_dialogue(self);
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
    load_dialogue(self);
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

void chat_seat_fill(ChatSeat *seat, const char *occupant)
{
    set_guest(seat, occupant);
    duel_peer_accepts(seat->seat.duel, jid_resource(occupant), clock_now());
    match_linger(seat->seat.match);
    match_carry_out(seat->seat.match);
}

Recognition chat_seat_recognise(ChatSeat *seat, const GuestInput *input)
{
    return identity_check(&seat->seat, seat->guest, input);
}

void chat_seat_hear(ChatSeat *seat, const GuestInput *input, const char *id)
{
    /* Whoever has opened a table can only close it again. */
    if (seat->in_public && match_phase(seat->seat.match) == MATCH_CALLING &&
        input->meaning != GUEST_RESIGN)
        return;
    dialogue_hear(seat->dialogue, input, id);
    seat->awake_until = clock_now() + AWAKE_TIME;
    match_linger(seat->seat.match);
    match_pump(seat->seat.match);
}

gboolean chat_seat_has_heard(const ChatSeat *seat, const char *id)
{
    return dialogue_has_heard(seat->dialogue, id);
}
