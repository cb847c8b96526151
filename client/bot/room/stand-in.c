#include "client/bot/room/stand-in.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "client/bot/core-link.h"
#include "client/bot/service/game-log.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/pairing/challenges.h"
#include "plugin/core/room/lobby.h"
#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/core/seats/chat/input.h"

/* To log in, and to hear who waits, in a room that may be slow. */
#define JOINING_TIME (20 * DUEL_SECOND)
/* For a rematch, or for a guest who has dropped out of the room. */
#define WAITING_TIME EVENING_PATIENCE

struct StandIn {
    CoreLink *link;
    Room *room;
    char *guest;
    const StandInHandlers *handlers;
    void *data;
    Lobby *lobby; /* NULL until we are in the room */
    Match *last;  /* the latest game that began, or NULL */
    Alarm *alarm;
    gboolean is_back;   /* and has not said so yet */
    gint64 joins_until; /* or 0 */
    gint64 needed_at;
    char *told; /* the last that was said of the tournament or a challenge */
};

char *stand_in_nick_for(const char *nick)
{
    /* Translators: a nick in a room, under which a bot plays for that person. */
    return g_strdup_printf(_("%s (guest)"), nick);
}

static void wake(StandIn *self)
{
    alarm_set(self->alarm, 0);
}

/* Takes `sentence` over. */
static void tell(StandIn *self, char *sentence)
{
    g_autofree char *line = guest_make_plain(sentence);
    if (line && g_strcmp0(line, self->told) != 0)
        core_link_say(self->link, PEER_OCCUPANT, self->guest, line, NULL);
    g_free(self->told);
    self->told = g_steal_pointer(&line);
}

static Match *find_match(const StandIn *self, MatchPhase phase)
{
    return core_find_match(self->link->core, self->link->account, phase, NULL);
}

static gboolean is_in_duel(const StandIn *self)
{
    return find_match(self, MATCH_PLAYING) || find_match(self, MATCH_JOINING);
}

/* FALSE if there is nothing to join. */
static gboolean join(StandIn *self)
{
    Evening *evening = lobby_evening(self->lobby);
    const GPtrArray *seeks = lobby_seeks(self->lobby);
    if (is_in_duel(self) || evening_is_entered(evening))
        return TRUE;
    if (evening_can_enter(evening))
        lobby_choose(self->lobby, evening_enter);
    else if (seeks->len > 0)
        lobby_accept(self->lobby, ((const Seek *)seeks->pdata[0])->nick, TRUE);
    return evening_is_entered(evening) || lobby_is_joining(self->lobby);
}

static void answer_play(StandIn *self)
{
    Evening *evening = lobby_evening(self->lobby);
    Match *invitation = find_match(self, MATCH_INVITED);
    GameOffer offer;
    if (evening_offer(evening, &offer)) {
        lobby_choose(self->lobby, evening_take_offer);
    } else if (invitation) {
        match_accept(invitation, TRUE);
    } else if (!join(self) && self->last) {
        const MatchView *view = match_view(self->last);
        challenge_send(core_matches(self->link->core, self->link->account), PEER_OCCUPANT,
                       view->peer, NULL, duel_next_terms(match_duel(self->last)),
                       player_other(view->me));
    }
}

static void answer_no(StandIn *self, GuestMeaning meaning)
{
    Match *invitation = find_match(self, MATCH_INVITED);
    if (invitation)
        match_decline(invitation);
    else if (meaning != GUEST_NO)
        lobby_choose(self->lobby, evening_withdraw);
}

static void hear(StandIn *self, const XmlNode *stanza)
{
    g_auto(ChatMessage) message = {0};
    chat_message_read(&message, stanza, session_account(self->link->session)->address, NULL);
    if (!self->lobby || !message.text || message.is_groupchat || message.is_headline ||
        message.way != CHAT_DIRECT || g_strcmp0(message.from, self->guest) != 0)
        return;
    GuestMeaning meaning = guest_input_read(message.text).meaning;
    ChatLine line = chat_line_of(&message, PEER_OCCUPANT, self->guest, NULL);
    if (is_in_duel(self))
        core_hear(self->link->core, self->link->account, &line);
    else if (meaning == GUEST_PLAY || meaning == GUEST_YES)
        answer_play(self);
    else if (meaning == GUEST_NO || meaning == GUEST_STOP)
        answer_no(self, meaning);
    wake(self);
}

/* What comes from outside the room is for the bot itself. */
static void on_stanza(StandIn *self, const XmlNode *stanza)
{
    g_autofree char *from = stanza_sender(stanza, session_account(self->link->session)->address);
    g_autofree char *bare = jid_bare(from);
    if (!g_str_equal(bare, room_view(self->room)->address))
        return;
    core_link_receive(self->link, stanza, FALSE);
    hear(self, stanza);
}

static char *describe_offer(const GameOffer *offer)
{
    g_autofree char *name = player_name_clean(offer->opponent);
    if (offer->we_are_ready)
        return offer->they_are_ready ? NULL
                                     : g_strdup_printf(_("Waiting for %s to sit down."), name);
    /* Translators: a number, a nick, and a word to type. */
    return g_strdup_printf(_("Round %u: you play %s. Write “%s” within 3 minutes to sit down."),
                           offer->round, name, guest_input_word(GUEST_PLAY));
}

static gboolean owes_ending(const Match *match, const void *unused)
{
    return match_owes_ending(match);
}

static gboolean has_game_to_tell(const StandIn *self)
{
    return is_in_duel(self) ||
           match_list_search(core_matches(self->link->core, self->link->account), owes_ending,
                             NULL);
}

/* What the guest needs to know between games; NULL for nothing. */
static char *describe(const StandIn *self)
{
    Evening *evening = lobby_evening(self->lobby);
    const Tournament *own = evening_own_tournament(evening);
    Match *invitation = find_match(self, MATCH_INVITED);
    Match *call = find_match(self, MATCH_CALLING);
    GameOffer offer;
    /* The last board and the result come first, or they would bury what is next. */
    if (has_game_to_tell(self))
        return NULL;
    if (evening_offer(evening, &offer))
        return describe_offer(&offer);
    if (invitation && !match_view(invitation)->is_quiet)
        /* Translators: a sentence about a challenge, and two words to type. */
        return g_strdup_printf(_("%s Write “%s” or “%s”."), match_view(invitation)->status,
                               guest_input_word(GUEST_YES), guest_input_word(GUEST_NO));
    if (call && !match_view(call)->is_quiet && match_view(call)->series.played == 0)
        return g_strdup(match_view(call)->status);
    if (evening_is_entered(evening) && evening_tournament(evening)->stage == TOURNAMENT_GATHERING)
        return g_strdup_printf(_("You have joined the tournament, and will play in this chat. "
                                 "“%s” withdraws you."),
                               guest_input_word(GUEST_STOP));
    if (own && own->stage == TOURNAMENT_RUNNING && !evening_is_entered(evening))
        return g_strdup_printf(_("You are out of the tournament. Write “%s” to come back."),
                               guest_input_word(GUEST_PLAY));
    return g_strdup(lobby_trouble(self->lobby));
}

/* What a player would do at the board without thinking. */
static void tend_matches(StandIn *self)
{
    g_autoptr(GPtrArray) matches =
        match_list_hold_all(core_matches(self->link->core, self->link->account));
    for (guint i = 0; i < matches->len; i++) {
        Match *match = matches->pdata[i];
        const MatchView *view = match_view(match);
        if (view->phase == MATCH_PLAYING)
            g_set_object(&self->last, match);
        if (view->can_claim)
            match_claim(match);
        else if (view->phase == MATCH_INVITED && view->series.played > 0)
            match_accept(match, TRUE);
    }
}

static gboolean is_needed(const StandIn *self)
{
    return room_role(self->room, jid_resource(self->guest)) != ROLE_ABSENT &&
           (is_in_duel(self) || evening_is_entered(lobby_evening(self->lobby)));
}

/* What the guest wrote meanwhile has bounced. */
static void say_we_are_back(StandIn *self)
{
    if (self->is_back && is_in_duel(self))
        /* Translators: a word to type. */
        tell(self,
             g_strdup_printf(_("I was away, and your game goes on now. Write “%s” to see it."),
                             guest_input_word(GUEST_BOARD)));
    self->is_back = FALSE;
}

static void act(void *data)
{
    StandIn *self = data;
    const RoomView *room = room_view(self->room);
    if (room->state == ROOM_JOINED && !self->lobby)
        core_open_lobby(self->link->core, self->link->account, room->address);
    if (self->lobby && self->joins_until && join(self))
        self->joins_until = 0;
    gboolean has_failed = self->joins_until && clock_now() >= self->joins_until;
    if (room->problem || (has_failed && (!self->lobby || !lobby_may_speak(self->lobby)))) {
        self->handlers->done(self->data, _("I cannot bring a guest into this room just now."));
        return;
    }
    if (has_failed) {
        self->handlers->done(self->data, _("Somebody else was quicker: nothing is left to join."));
        return;
    }
    if (self->lobby) {
        Evening *evening = lobby_evening(self->lobby);
        tend_matches(self);
        self->handlers->changed(self->data, evening_key(evening),
                                has_game_to_tell(self) || evening_is_entered(evening));
        say_we_are_back(self);
        tell(self, describe(self));
        if (is_needed(self))
            self->needed_at = DUEL_NEVER;
        else
            self->needed_at = MIN(self->needed_at, clock_now());
    }
    if (self->joins_until)
        alarm_set(self->alarm, self->joins_until);
    else if (self->needed_at != DUEL_NEVER && clock_now() >= self->needed_at + WAITING_TIME)
        self->handlers->done(self->data, NULL);
    else if (self->needed_at != DUEL_NEVER)
        alarm_set(self->alarm, self->needed_at + WAITING_TIME);
}

static void on_peer_event(StandIn *self, const PeerEvent *event)
{
    if (!event->renamed || !g_str_equal(event->from, self->guest))
        return;
    g_free(self->guest);
    self->guest = g_strdup(event->renamed);
    core_set_own_guest(self->link->core, self->guest);
}

static Account *account_of(const StandIn *self)
{
    return match_list_account(core_matches(self->link->core, self->link->account));
}

static void on_lobby(StandIn *self, Lobby *lobby)
{
    if (self->lobby)
        return;
    self->lobby = g_object_ref(lobby);
    g_signal_connect_swapped(lobby, "changed", G_CALLBACK(wake), self);
    g_signal_connect_swapped(account_of(self), "peer-event", G_CALLBACK(on_peer_event), self);
    g_signal_connect_swapped(account_of(self), "fate", G_CALLBACK(wake), self);
}

static void on_match(StandIn *self, Match *match)
{
    g_signal_connect_swapped(match, "changed", G_CALLBACK(wake), self);
}

static Room *find_room(void *self, const char *address)
{
    return ((StandIn *)self)->room;
}

StandIn *stand_in_new(const Options *options, const RoomOption *room, const StandInFile *file,
                      const StandInHandlers *handlers, void *data)
{
    StandIn *self = g_new(StandIn, 1);
    g_autofree char *alias = stand_in_file_alias(file, options->account->address);
    Session *session =
        session_new(options->account, (Identity){.type = "bot", .name = "Parlour Guest"});
    *self = (StandIn){.link = core_link_new(session, alias, find_room, self),
                      .guest = g_strdup(file->guest),
                      .handlers = handlers,
                      .data = data,
                      .alarm = alarm_new(act, self),
                      .is_back = file->is_unfinished,
                      .needed_at = DUEL_NEVER};
    core_set_inviters(self->link->core, INVITERS_KNOWN);
    core_set_own_guest(self->link->core, self->guest);
    game_log_follow(self->link->core);
    g_signal_connect_swapped(session, "stanza", G_CALLBACK(on_stanza), self);
    self->room = room_new(session, room->address);
    g_object_connect(self->link->core, "swapped-signal::present-lobby", on_lobby, self,
                     "swapped-signal::match-added", on_match, self, NULL);
    g_object_connect(self->room, "swapped-signal::changed", wake, self,
                     "swapped-signal::occupant-changed", wake, self, NULL);
    room_join(self->room, file->nick, room->password);
    session_set_patient(session);
    session_start(session);
    return self;
}

void stand_in_free(StandIn *self)
{
    Session *session = self->link->session;
    g_signal_handlers_disconnect_by_data(session, self);
    g_signal_handlers_disconnect_by_data(self->room, self);
    if (self->lobby) {
        g_signal_handlers_disconnect_by_data(account_of(self), self);
        g_signal_handlers_disconnect_by_data(self->lobby, self);
    }
    core_link_free(self->link);
    g_object_unref(self->room);
    session_stop(session);
    g_object_unref(session);
    g_clear_object(&self->lobby);
    g_clear_object(&self->last);
    alarm_free(self->alarm);
    g_free(self->guest);
    g_free(self->told);
    g_free(self);
}

void stand_in_join(StandIn *self)
{
    self->joins_until = clock_now() + JOINING_TIME;
    wake(self);
}

gboolean stand_in_is_joining(const StandIn *self)
{
    return self->joins_until != 0;
}
