#include "plugin/shell/duel/waiting-window.h"

#include <glib/gi18n.h>

#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/duel/card.h"
#include "plugin/shell/duel/link-offer.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/window/game-window.h"
#include "plugin/shell/window/terms-chooser.h"
#include "plugin/shell/window/widgets.h"

/* Each change rings anew, so two or three in a row go out as one. */
#define CHOOSING_MS 700

typedef struct {
    GtkWindow *window;
    Match *match;
    Card card;
    GtkWidget *cancel;
    GtkWidget *keep;
    GtkWidget *tell;
    GtkWidget *by_chat;
    GtkWidget *large_field; /* a check box, for play by chat where there is no chooser */
    GtkWidget *go_public;
    GtkWidget *chooser;
    GameTerms chosen;
    guint choosing_timer;
} Waiting;

static char *heading_for(const MatchView *view)
{
    if (view->open_challenge) {
        return g_strdup(_("Open challenge to the room"));
    }
    return g_strdup_printf(_("Challenge to %s"), view->names[player_other(view->me)]);
}

static void show_status(Waiting *self, const MatchView *view)
{
    const char *status = view->trouble ? view->trouble : view->status;
    if (g_str_equal(status, gtk_label_get_text(GTK_LABEL(self->card.status)))) {
        return;
    }
    widgets_set_label(self->card.status, status);
    announce(GTK_WIDGET(self->window), status);
    if (view->phase == MATCH_CLOSED || view->no_parlour || view->ask_public) {
        notify_player(self->window, rules_title(view->terms.rules), status);
    }
}

static void send_terms(void *data)
{
    Waiting *self = data;
    self->choosing_timer = 0;
    match_set_terms(self->match, &self->chosen);
}

static void show_terms(Waiting *self, const MatchView *view)
{
    gboolean may_choose = view->phase == MATCH_CALLING && view->series.played == 0 &&
                          !view->by_chat && !view->by_link;
    /* Play by chat has terms of its own. */
    gboolean is_chat_only = view->no_parlour && view->offers_chat && !view->offers_link;
    gtk_widget_set_visible(self->chooser, may_choose && !is_chat_only);
    if (!may_choose) {
        g_clear_handle_id(&self->choosing_timer, g_source_remove);
        card_show_terms(&self->card, view);
    } else if (!self->choosing_timer) {
        widgets_set_label(self->card.terms, NULL);
        terms_chooser_show(self->chooser, &view->terms);
    }
}

/* A chat suits the small field, so it takes a choice made in this window to get another. */
static gboolean chat_follows_chooser(Waiting *self)
{
    return gtk_widget_get_visible(self->chooser) && terms_chooser_has_picked_field(self->chooser);
}

static void show_chat_offer(Waiting *self, const MatchView *view)
{
    gtk_widget_set_visible(self->by_chat, view->offers_chat);
    gboolean has_sizes = view->terms.rules->small_variant != 0;
    gtk_widget_set_visible(self->large_field, view->offers_chat && has_sizes &&
                                                  !gtk_widget_get_visible(self->chooser));
    gtk_widget_set_visible(self->tell, view->no_parlour);
    GtkStyleContext *style = gtk_widget_get_style_context(self->by_chat);
    (view->offers_link ? gtk_style_context_remove_class
                       : gtk_style_context_add_class)(style, GTK_STYLE_CLASS_SUGGESTED_ACTION);
    if (view->offers_chat && (!has_sizes || chat_follows_chooser(self))) {
        widgets_set_label(
            self->card.note,
            _("They can play in their ordinary chat, with nothing to install: one game, with no clock."));
    } else if (view->offers_chat) {
        widgets_set_label(self->card.note,
                          _("They can play in their ordinary chat, with nothing to "
                            "install: one game on the quick field, with no clock."));
    } else if ((view->by_chat && view->phase == MATCH_CALLING) || (view->by_link && view->kept)) {
        widgets_set_label(self->card.note, _("You can close this window; the invitation stands."));
    }
}

static void on_terms_chosen(const GameTerms *terms, void *data)
{
    Waiting *self = data;
    self->chosen = *terms;
    g_clear_handle_id(&self->choosing_timer, g_source_remove);
    self->choosing_timer = g_timeout_add_once(CHOOSING_MS, send_terms, self);
    show_chat_offer(self, match_view(self->match));
}

static void refresh(Waiting *self)
{
    const MatchView *view = match_view(self->match);
    g_autofree char *heading = heading_for(view);
    widgets_set_label(self->card.heading, heading);
    widgets_set_label(self->card.address, view->peer);
    show_status(self, view);
    show_terms(self, view);
    card_show_watching(&self->card, view, view->phase == MATCH_CALLING && !view->by_chat);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->card.watchable), view->watchable);
    gtk_button_set_label(GTK_BUTTON(self->cancel),
                         view->phase == MATCH_CLOSED ? _("_Close") : _("_Cancel"));
    show_chat_offer(self, view);
    gtk_widget_set_visible(self->keep, view->kept);
    gtk_widget_set_visible(self->go_public, view->ask_public);
}

static void on_watchable_toggled(GtkToggleButton *box, Waiting *self)
{
    gboolean watchable = gtk_toggle_button_get_active(box);
    if (watchable != match_view(self->match)->watchable) {
        match_set_watchable(self->match, watchable);
    }
}

static gboolean on_key(GtkWidget *window, const GdkEventKey *event)
{
    if (event->keyval != GDK_KEY_Escape) {
        return GDK_EVENT_PROPAGATE;
    }
    gtk_window_close(GTK_WINDOW(window));
    return GDK_EVENT_STOP;
}

static void on_destroy(Waiting *self)
{
    g_signal_handlers_disconnect_by_data(self->match, self);
    g_clear_handle_id(&self->choosing_timer, g_source_remove);
    g_object_unref(self->match);
    g_free(self);
}

static void send_message(Waiting *self)
{
    match_tell_about_parlour(self->match);
    match_show_conversation(self->match);
    gtk_widget_destroy(GTK_WIDGET(self->window));
}

static void play_by_chat(Waiting *self)
{
    const GameTerms *terms = self->choosing_timer ? &self->chosen : &match_view(self->match)->terms;
    gboolean is_large = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->large_field));
    guint ticked = is_large ? 0 : terms->rules->small_variant;
    match_play_by_chat(self->match, chat_follows_chooser(self) ? terms->variant : ticked);
}

static void settle_terms(void *data)
{
    Waiting *self = data;
    if (self->choosing_timer) {
        g_source_remove(self->choosing_timer);
        send_terms(self);
    }
}

static void keep(Waiting *self)
{
    settle_terms(self);
    gtk_window_close(self->window);
}

/* Closing alone keeps a challenge that can wait. */
static void cancel(Waiting *self)
{
    g_autoptr(GtkWindow) window = g_object_ref(self->window);
    match_cancel(self->match);
    gtk_window_close(window);
}

static GtkWidget *add_suggestion(Waiting *self, const char *label, GCallback clicked, void *data)
{
    GtkWidget *button = card_add_button(&self->card, label, clicked, data);
    widgets_suggested(button);
    return button;
}

GtkWindow *waiting_window_new(Match *match)
{
    const Rules *rules = match_view(match)->terms.rules;
    Waiting *self = g_new0(Waiting, 1);
    self->window = GTK_WINDOW(game_window_new(game_of(rules)));
    self->match = g_object_ref(match);
    self->card = card_new(match_view(match));
    self->cancel = card_add_button(&self->card, "", G_CALLBACK(cancel), self);
    self->keep = card_add_button(&self->card, _("_Keep for Later"), G_CALLBACK(keep), self);
    self->tell = card_add_button(&self->card, _("_Send a Message About Parlour"),
                                 G_CALLBACK(send_message), self);
    self->by_chat = add_suggestion(self, _("Play by C_hat"), G_CALLBACK(play_by_chat), self);
    self->large_field =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Use the _large field instead"),
                     "use-underline", TRUE, "no-show-all", TRUE, NULL);
    gtk_container_add(GTK_CONTAINER(gtk_widget_get_parent(self->card.note)), self->large_field);
    self->go_public =
        add_suggestion(self, _("Play in _Public"), G_CALLBACK(match_go_public), match);
    self->chooser = terms_chooser_new(on_terms_chosen, self);
    gtk_container_add(GTK_CONTAINER(self->card.root), self->chooser);
    widgets_add(self->card.root, link_offer_new(match, settle_terms, self));

    /* Translators: %s is the name of a game. */
    g_autofree char *title = g_strdup_printf(_("%s Challenge"), rules_title(rules));
    gtk_window_set_title(self->window, title);
    gtk_window_set_resizable(self->window, FALSE);
    game_window_set_content(GAME_WINDOW(self->window), self->card.root);
    gtk_widget_show(self->cancel);
    refresh(self);
    gtk_widget_grab_focus(match_view(match)->kept ? self->keep : self->cancel);
    g_signal_connect(self->card.watchable, "toggled", G_CALLBACK(on_watchable_toggled), self);
    g_signal_connect(self->window, "key-press-event", G_CALLBACK(on_key), NULL);
    g_signal_connect_swapped(self->window, "destroy", G_CALLBACK(on_destroy), self);
    g_signal_connect_swapped(match, "changed", G_CALLBACK(refresh), self);
    return self->window;
}
