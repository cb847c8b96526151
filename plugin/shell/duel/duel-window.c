#include "plugin/shell/duel/duel-window.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/core/match/status.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/desktop/sound.h"
#include "plugin/shell/duel/chat-panel.h"
#include "plugin/shell/duel/countdown.h"
#include "plugin/shell/duel/duel-messages.h"
#include "plugin/shell/duel/sentence-guard.h"
#include "plugin/shell/duel/standing.h"
#include "plugin/shell/duel/tournament-strip.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/glyph.h"

#define CLOSING_SECONDS 15
#define SLOW_ANSWER_MS 2000

struct _DuelWindow {
    TableWindow parent;
    Match *match;
    Match *rematch;
    Lobby *lobby; /* of the match's room, or NULL */
    Countdown *countdown;
    ChatPanel *chat; /* NULL if the host cannot carry one */
    char *chat_peer;
    guint strip_timer;
    guint late_refresh;
    guint answer_timer;
    gboolean answer_is_slow;
    GtkWidget *question; /* a weak pointer; every question is about a game in play */

    /* What the player has been told. */
    gboolean over;
    gboolean can_claim;
    gboolean is_warned;
    char *offer;
    char *trouble;
};

G_DEFINE_FINAL_TYPE(DuelWindow, duel_window, TABLE_TYPE_WINDOW)

static const MatchView *rematch_view(DuelWindow *self)
{
    return self->rematch ? match_view(self->rematch) : NULL;
}

static gboolean is_playing(DuelWindow *self)
{
    return match_view(self->match)->phase == MATCH_PLAYING;
}

static void call_player(DuelWindow *self, const char *sentence)
{
    announce(GTK_WIDGET(self), sentence);
    notify_player(GTK_WINDOW(self), table_window_get_name(TABLE_WINDOW(self)), sentence);
}

static void on_strip_second(void *window);

static void show_strip(GtkWindow *window)
{
    DuelWindow *self = DUEL_WINDOW(window);
    const MatchView *view = match_view(self->match);
    g_clear_handle_id(&self->strip_timer, g_source_remove);
    self->strip_timer = duel_messages_add_tick(view, on_strip_second, self);
    TournamentPlace place;
    if (view->phase == MATCH_OVER && !self->rematch && !view->series_goes_on &&
        tournament_strip_find(self->lobby, self->match, &place)) {
        tournament_strip_show(TABLE_WINDOW(self), self->lobby, &place);
    } else {
        duel_messages_show(TABLE_WINDOW(self), view, rematch_view(self),
                           countdown_seconds_left(self->countdown));
    }

    g_autofree char *warning = duel_messages_warning(view);
    if (warning && !self->is_warned) {
        call_player(self, warning);
        sound_play(SOUND_TURN);
    }
    self->is_warned = warning != NULL;
}

static void on_strip_second(void *window)
{
    DUEL_WINDOW(window)->strip_timer = 0;
    show_strip(window);
}

static void stay_open(DuelWindow *self)
{
    if (self->match) {
        countdown_stop(self->countdown);
        show_strip(GTK_WINDOW(self));
    }
}

static Scene scene_for(const MatchView *view)
{
    Scene scene = scene_of(&view->position, view->names, &view->outcome);
    scene.me = view->me;
    scene.account = scene.peers[view->me] = view->account;
    /* The address of a lent seat is the bot's, and not the guest's. */
    scene.peers[player_other(view->me)] = view->by_link ? NULL : view->peer;
    scene.can_move = view->can_move;
    scene.pending_move = view->phase == MATCH_PLAYING ? view->pending_move : NO_MOVE;
    scene.outcome = view->outcome;
    scene.clock = view->terms.clock;
    scene.deadline = scene.pending_move == NO_MOVE ? standing_moment(view->clock_ends_at) : 0;
    scene.captions[view->me] = view->names[view->me];
    scene.captions[player_other(view->me)] = view->peer_present ? view->peer : _("Offline");
    return scene;
}

static void enable_actions(DuelWindow *self, const MatchView *view)
{
    GameWindow *window = GAME_WINDOW(self);
    gboolean playing = view->phase == MATCH_PLAYING;
    gboolean can_ask = !self->rematch || rematch_view(self)->phase == MATCH_CLOSED;
    /* A button that greyed for each click would fade, and have a frame under way at the result. */
    gboolean can_offer =
        view->can_offer || (playing && view->peer_present && view->pending_move != NO_MOVE);
    game_window_enable_action(window, "resign", playing);
    game_window_enable_action(window, "claim", view->can_claim);
    game_window_enable_action(window, "draw", can_offer && view->draw != OFFER_MINE);
    game_window_enable_action(window, "offer-draw", can_offer && view->draw == OFFER_NONE);
    game_window_enable_action(window, "adjourn",
                              can_offer && !view->by_chat && !view->by_link &&
                                  view->adjournment != OFFER_MINE &&
                                  view->adjournment != OFFER_AGREED);
    game_window_enable_action(window, "rematch", !playing && can_ask);
    game_window_enable_action(window, "new", can_ask);
}

/* Whether `text` differs from `*last`, which it then replaces. */
static gboolean is_news(char **last, const char *text)
{
    gboolean differs = g_strcmp0(*last, text) != 0;
    g_free(*last);
    *last = g_strdup(text);
    return differs;
}

static void tell_news(DuelWindow *self, const MatchView *view)
{
    g_autofree char *offer = duel_messages_offer(view);
    if (is_news(&self->offer, offer) && offer) {
        call_player(self, offer);
    }
    if (is_news(&self->trouble, view->trouble)) {
        game_window_show_problem(GAME_WINDOW(self), view->trouble);
    }
    if (view->can_claim && !self->can_claim) {
        call_player(self, _("You may claim the win, or wait."));
    }
    self->can_claim = view->can_claim;
}

static void on_game_over(DuelWindow *self, const MatchView *view)
{
    self->over = TRUE;
    if (self->question) {
        gtk_widget_destroy(self->question);
    }
    notify_player(GTK_WINDOW(self), table_window_get_name(TABLE_WINDOW(self)), view->status);
    TournamentPlace place;
    gboolean is_wanted = view->trouble || self->rematch || view->series_goes_on ||
                         tournament_strip_find(self->lobby, self->match, &place) ||
                         (self->chat && chat_panel_is_in_use(self->chat));
    if (!is_wanted && settings_get_boolean(SETTING_CLOSE_FINISHED, TRUE)) {
        countdown_start(self->countdown, CLOSING_SECONDS);
    }
}

static void refresh(DuelWindow *self);

static void on_slow_answer(void *window)
{
    DuelWindow *self = window;
    self->answer_timer = 0;
    self->answer_is_slow = TRUE;
    refresh(self);
}

/* "Your turn" would mislead a player whose click has long gone unanswered. */
static char *status_for(DuelWindow *self, const MatchView *view, const Scene *scene)
{
    if (scene->pending_move == NO_MOVE || !view->peer_present) {
        g_clear_handle_id(&self->answer_timer, g_source_remove);
        self->answer_is_slow = FALSE;
    } else if (self->answer_is_slow) {
        return g_strdup_printf(_("Waiting for %s to answer your move…"),
                               view->names[player_other(view->me)]);
    } else if (!self->answer_timer) {
        self->answer_timer = g_timeout_add_once(SLOW_ANSWER_MS, on_slow_answer, self);
    }
    return g_strdup(view->status);
}

/* The panel comes with the window or not at all, since it would move the board. */
static void follow_conversation(DuelWindow *self, const MatchView *view)
{
    gboolean can_have_panel = self->chat || !gtk_widget_get_visible(GTK_WIDGET(self));
    gboolean is_public = view->room && view->watchable;
    g_autoptr(Transcript) transcript =
        is_news(&self->chat_peer, is_public ? view->room : view->peer) && can_have_panel
            ? match_open_transcript(self->match)
            : NULL;
    if (!transcript) {
        return;
    }
    if (!self->chat) {
        self->chat = chat_panel_beside_board(TABLE_WINDOW(self), view->terms.rules);
    }
    chat_panel_follow(self->chat, transcript,
                      is_public ? NULL : view->names[player_other(view->me)]);
    g_signal_connect_object(transcript, "line", G_CALLBACK(stay_open), self, G_CONNECT_SWAPPED);
}

static void show_subtitle(DuelWindow *self)
{
    TournamentPlace place;
    g_autofree char *note = standing_note(match_view(self->match));
    g_autofree char *round = tournament_strip_find(self->lobby, self->match, &place)
                                 ? tournament_strip_describe(&place)
                                 : NULL;
    g_autofree char *both = round ? g_strjoin(" · ", round, note, NULL) : NULL;
    game_window_set_subtitle(GAME_WINDOW(self), round ? both : note);
}

static void on_lobby_changed(DuelWindow *self)
{
    show_subtitle(self);
    if (!is_playing(self)) {
        show_strip(GTK_WINDOW(self));
    }
}

static void follow_lobby(DuelWindow *self, Lobby *lobby)
{
    if (self->lobby) {
        g_signal_handlers_disconnect_by_data(self->lobby, self);
    }
    g_set_object(&self->lobby, lobby);
    if (lobby) {
        g_signal_connect_swapped(lobby, "changed", G_CALLBACK(on_lobby_changed), self);
    }
}

static void refresh(DuelWindow *self)
{
    const MatchView *view = match_view(self->match);
    Scene scene = scene_for(view);
    g_clear_handle_id(&self->late_refresh, g_source_remove);
    g_autofree char *status = status_for(self, view, &scene);
    g_autofree char *tally = standing_tally(view);
    g_autofree char *series_result = status_describe_series_result(view);
    scene.tally = tally;
    scene.series_result = series_result;
    table_window_show(TABLE_WINDOW(self), &scene, status);
    Lobby *lobby = lobby_of_match(self->match);
    if (lobby && lobby != self->lobby) {
        follow_lobby(self, lobby);
    }
    show_subtitle(self);
    follow_conversation(self, view);
    enable_actions(self, view);
    tell_news(self, view);
    if (view->phase == MATCH_OVER && !self->over) {
        on_game_over(self, view);
    }
    show_strip(GTK_WINDOW(self));
}

static void refresh_late(void *window)
{
    DUEL_WINDOW(window)->late_refresh = 0;
    refresh(window);
}

/* Panels and labels cost several times what the cells do, so a result does not wait for them. */
static void on_changed(DuelWindow *self)
{
    Scene scene = scene_for(match_view(self->match));
    if (self->late_refresh) {
        return;
    }
    if (table_window_hurry_result(TABLE_WINDOW(self), &scene)) {
        self->late_refresh = g_idle_add_once(refresh_late, self);
    } else {
        refresh(self);
    }
}

static void follow(DuelWindow *self, Match **slot, Match *match)
{
    if (*slot) {
        g_signal_handlers_disconnect_by_func(*slot, on_changed, self);
    }
    g_set_object(slot, match);
    if (match) {
        g_signal_connect_swapped(match, "changed", G_CALLBACK(on_changed), self);
    }
}

void duel_window_set_match(DuelWindow *window, Match *match)
{
    const MatchView *view = match_view(match);
    g_autoptr(Match) held = g_object_ref(match);
    follow(window, &window->rematch, NULL);
    follow(window, &window->match, held);
    countdown_stop(window->countdown);
    window->over = FALSE;

    g_autofree char *title = g_strdup_printf(_("%s with %s"), rules_title(view->terms.rules),
                                             view->names[player_other(view->me)]);
    gtk_window_set_title(GTK_WINDOW(window), title);
    table_window_start_over(TABLE_WINDOW(window));
    refresh(window);
}

void duel_window_set_rematch(DuelWindow *window, Match *rematch)
{
    follow(window, &window->rematch, rematch);
    countdown_stop(window->countdown);
    refresh(window);
    if (rematch && match_view(rematch)->phase == MATCH_INVITED) {
        g_autofree char *invitation = duel_messages_rematch_invitation(match_view(rematch));
        call_player(window, invitation);
        sound_play(SOUND_INVITATION);
    }
}

gboolean duel_window_awaits_round(DuelWindow *window, Match *next)
{
    TournamentPlace place;
    return !is_playing(window) && window->lobby == lobby_of_match(next) &&
           tournament_strip_find(window->lobby, window->match, &place) && place.has_games_left &&
           game_terms_equal(&place.tournament->terms, &match_view(next)->terms);
}

Match *duel_window_get_rematch(DuelWindow *window)
{
    return window->rematch;
}

static void ask(DuelWindow *self, const DialogQuestion *question, DialogAnswered answered)
{
    g_set_weak_pointer(&self->question, dialog_ask(GTK_WINDOW(self), question, answered, self));
}

static void resign_if_accepted(DialogAnswer answer, void *window)
{
    if (answer == DIALOG_ACCEPT) {
        match_resign(DUEL_WINDOW(window)->match);
    }
}

static void on_new_game_answer(DialogAnswer answer, void *window)
{
    resign_if_accepted(answer, window);
    if (answer == DIALOG_ACCEPT) {
        match_rematch(DUEL_WINDOW(window)->match);
    }
}

static void on_close_answer(DialogAnswer answer, void *window)
{
    resign_if_accepted(answer, window);
    /* A resignation that could not be stored has not happened: the window stays to say why. */
    const char *trouble = match_view(DUEL_WINDOW(window)->match)->trouble;
    if (answer == DIALOG_OTHER || (answer == DIALOG_ACCEPT && !trouble)) {
        gtk_widget_destroy(window);
    }
}

static gboolean delete_event(GtkWidget *widget, GdkEventAny *event)
{
    if (!is_playing(DUEL_WINDOW(widget))) {
        return GDK_EVENT_PROPAGATE;
    }
    DialogQuestion question = {
        .heading = _("Leave this duel?"),
        .text =
            !match_view(DUEL_WINDOW(widget)->match)->has_claims
                ? _("A duel kept for later opens again when you challenge this opponent, or when they move.")
                : _("A duel kept for later opens again when you challenge this opponent, when you next meet online, or when they play on after agreeing to adjourn. Unless they agree, they may claim the win while you are away."),
        .accept = _("_Resign"),
        .other = _("_Keep for Later"),
        .destructive = TRUE,
    };
    ask(DUEL_WINDOW(widget), &question, on_close_answer);
    return GDK_EVENT_STOP;
}

static void resign(GSimpleAction *action, GVariant *parameter, void *window)
{
    DialogQuestion question = {
        .heading = _("Resign this duel?"),
        .text = _("Your opponent wins at once."),
        .accept = _("_Resign"),
        .destructive = TRUE,
    };
    ask(window, &question, resign_if_accepted);
}

static void new_game(GSimpleAction *action, GVariant *parameter, void *window)
{
    DialogQuestion question = {
        .heading = _("Start a new game?"),
        .text = _("You resign this duel, and ask your opponent for a rematch."),
        .accept = _("_Resign and Ask"),
        .destructive = TRUE,
    };
    if (is_playing(window)) {
        ask(window, &question, on_new_game_answer);
    } else {
        match_rematch(DUEL_WINDOW(window)->match);
    }
}

static void accept_as_offered(Match *match)
{
    match_accept(match, TRUE);
}

static void accept_unwatched(Match *match)
{
    match_accept(match, FALSE);
}

/* The actions that are one call on the match or on its rematch. */
static const struct {
    const char *name;
    void (*call)(Match *match);
    gboolean on_rematch;
} CALLS[] = {
    {"draw", match_offer_draw, FALSE},
    {"offer-draw", match_offer_draw, FALSE},
    {"adjourn", match_offer_adjournment, FALSE},
    {"claim", match_claim, FALSE},
    {"rematch", match_rematch, FALSE},
    {"go-public", match_go_public, FALSE},
    {"hold-series", match_hold_series, FALSE},
    {"conversation", match_show_conversation, FALSE},
    {"rematch-accept", accept_as_offered, TRUE},
    {"rematch-accept-unwatched", accept_unwatched, TRUE},
    {"rematch-decline", match_decline, TRUE},
    {"rematch-cancel", match_cancel, TRUE},
};

static void make_call(GSimpleAction *action, GVariant *parameter, void *window)
{
    DuelWindow *self = window;
    stay_open(self);
    for (gsize index = 0; index < G_N_ELEMENTS(CALLS); index++) {
        Match *match = CALLS[index].on_rematch ? self->rematch : self->match;
        if (match && g_str_equal(CALLS[index].name, g_action_get_name(G_ACTION(action)))) {
            g_autoptr(Match) held = g_object_ref(match);
            CALLS[index].call(held);
        }
    }
}

static void chat(GSimpleAction *action, GVariant *parameter, void *window)
{
    DuelWindow *self = window;
    if (!self->chat || !chat_panel_focus(self->chat)) {
        match_show_conversation(self->match);
    }
}

static void next_round(GSimpleAction *action, GVariant *parameter, void *window)
{
    if (DUEL_WINDOW(window)->lobby) {
        lobby_choose(DUEL_WINDOW(window)->lobby, evening_take_offer);
    }
}

/* A screen reader can ask for it with neither a click nor a key. */
static void on_review(DuelWindow *self)
{
    stay_open(self);
    match_hold_series(self->match);
}

static void choose_move(TableWindow *window, guint move)
{
    match_move(DUEL_WINDOW(window)->match, move);
}

static Record *to_record(TableWindow *window)
{
    return match_to_record(DUEL_WINDOW(window)->match);
}

static void destroy(GtkWidget *widget)
{
    DuelWindow *self = DUEL_WINDOW(widget);
    follow(self, &self->match, NULL);
    follow(self, &self->rematch, NULL);
    follow_lobby(self, NULL);
    g_clear_handle_id(&self->late_refresh, g_source_remove);
    g_clear_handle_id(&self->answer_timer, g_source_remove);
    g_clear_handle_id(&self->strip_timer, g_source_remove);
    g_clear_pointer(&self->chat_peer, g_free);
    g_clear_weak_pointer(&self->question);
    g_clear_pointer(&self->offer, g_free);
    g_clear_pointer(&self->trouble, g_free);
    GTK_WIDGET_CLASS(duel_window_parent_class)->destroy(widget);
}

static GtkEntry *begin_sentence(void *window)
{
    DuelWindow *self = window;
    GtkEntry *line = self->chat ? chat_panel_focus(self->chat) : NULL;
    if (!line) {
        game_window_show_problem(window, _("This window has no line for chat now, so write in your "
                                           "chat client. Escape goes back to playing."));
    }
    return line;
}

static void duel_window_class_init(DuelWindowClass *class)
{
    GTK_WIDGET_CLASS(class)->destroy = destroy;
    GTK_WIDGET_CLASS(class)->delete_event = delete_event;
    TABLE_WINDOW_CLASS(class)->choose_move = choose_move;
    TABLE_WINDOW_CLASS(class)->to_record = to_record;
}

static void duel_window_init(DuelWindow *window)
{
}

DuelWindow *duel_window_new(const Rules *rules)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "resign", .activate = resign},
        {.name = "new", .activate = new_game},
        {.name = "chat", .activate = chat},
        {.name = "next-round", .activate = next_round},
    };
    DuelWindow *window = table_window_new(DUEL_TYPE_WINDOW, rules);
    GActionMap *actions = game_window_get_actions(GAME_WINDOW(window));
    g_action_map_add_action_entries(actions, ACTIONS, G_N_ELEMENTS(ACTIONS), window);
    for (gsize index = 0; index < G_N_ELEMENTS(CALLS); index++) {
        GActionEntry entry = {.name = CALLS[index].name, .activate = make_call};
        g_action_map_add_action_entries(actions, &entry, 1, window);
    }
    gtk_header_bar_pack_start(game_window_get_header_bar(GAME_WINDOW(window)),
                              glyph_button_new(GLYPH_CHAT, _("Chat"), "win.conversation"));
    g_signal_connect_swapped(g_action_map_lookup_action(actions, "review"), "activate",
                             G_CALLBACK(on_review), window);
    DuelTable *table = table_window_get_table(TABLE_WINDOW(window));
    sentence_guard_attach(duel_table_get_board(table), duel_table_get_scene(table), begin_sentence,
                          window);
    window->countdown = countdown_new(GTK_WINDOW(window), show_strip);
    return window;
}
