#include "plugin/shell/duel/invitation-list.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/desktop/sound.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/duel/card.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/window/game-window.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

/* Lapsed invitations stay to say what became of them, but not for long. */
#define LAPSED_KEPT 3
#define LAPSED_MS 30000
#define LAPSED_OPEN_MS 8000
/* Its successor comes first, so that the window stays. */
#define SUPERSEDED_MS 1000
#define NARROW_CARD_HEIGHT 340
#define TALLEST_LIST 520

static const char STYLE[] = ".duel-invitation + .duel-invitation {"
                            "  border-top: 1px solid alpha(currentColor, 0.15); }";

typedef struct {
    Match *match;
    GtkWidget *row;
    Card card;
    GtkWidget *decline;
    GtkWidget *accept;
    GtkWidget *close;
    GtkWidget *go_public;
    guint clearing_timer;
} Invitation;

static struct {
    GtkWindow *window;
    GtkWidget *list;
    const Rules *rules; /* of the first */
    GList *invitations; /* the newest first */
} shared;

static void on_window_destroy(void)
{
    shared.window = NULL;
}

static void open_window(const Rules *rules)
{
    theme_add_css(STYLE);
    shared.window = GTK_WINDOW(game_window_new(game_of(rules)));
    shared.list = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    /* The natural height holds only at the natural width: a heading may wrap at any less. */
    GtkWidget *scroller = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-width",
        TRUE, "propagate-natural-height", TRUE, "max-content-height", TALLEST_LIST, NULL);
    if (screen_is_narrow()) {
        gtk_widget_set_size_request(scroller, -1, NARROW_CARD_HEIGHT);
    }
    gtk_container_add(GTK_CONTAINER(scroller), shared.list);
    gtk_container_set_focus_vadjustment(
        GTK_CONTAINER(shared.list),
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)));
    game_window_set_content(GAME_WINDOW(shared.window), scroller);
    shared.rules = rules;
    /* Translators: %s is the name of a game. */
    g_autofree char *title = g_strdup_printf(_("%s Invitations"), rules_title(rules));
    gtk_window_set_title(shared.window, title);
    gtk_window_set_resizable(shared.window, FALSE);
    g_signal_connect(shared.window, "destroy", on_window_destroy, NULL);
}

static char *heading_for(const MatchView *view)
{
    const char *name = view->names[player_other(view->me)];
    if (view->rematch_of) {
        return g_strdup_printf(_("%s asks for a rematch."), name);
    }
    return view->open_challenge ? g_strdup_printf(_("%s challenges the room to %s"), name,
                                                  rules_title(view->terms.rules))
                                : g_strdup_printf(_("%s challenges you to %s"), name,
                                                  rules_title(view->terms.rules));
}

static gboolean has_pointer(GtkWidget *window)
{
    GdkDevice *pointer =
        gdk_seat_get_pointer(gdk_display_get_default_seat(gtk_widget_get_display(window)));
    GdkWindow *under = gdk_device_get_window_at_position(pointer, NULL, NULL);
    return under && gdk_window_get_toplevel(under) == gtk_widget_get_window(window);
}

/* Not while that would move another card's buttons under the pointer. */
static gboolean clear_lapsed(void *data)
{
    Invitation *self = data;
    if (self != shared.invitations->data && has_pointer(GTK_WIDGET(shared.window))) {
        return G_SOURCE_CONTINUE;
    }
    self->clearing_timer = 0;
    gtk_widget_destroy(self->row);
    return G_SOURCE_REMOVE;
}

static void let_lapse(Invitation *self, const MatchView *view)
{
    guint stay = view->open_challenge ? LAPSED_OPEN_MS : LAPSED_MS;
    self->clearing_timer =
        g_timeout_add(view->superseded ? SUPERSEDED_MS : stay, clear_lapsed, self);
    announce(self->row, view->status);
    notify_withdraw(shared.window);
}

static void refresh(Invitation *self)
{
    const MatchView *view = match_view(self->match);
    gboolean invited = view->phase == MATCH_INVITED;
    g_autofree char *heading = heading_for(view);
    widgets_set_label(self->card.heading, heading);
    announce_set_name(self->row, heading);
    widgets_set_label(self->card.address, view->peer);
    card_show_terms(&self->card, view);
    const char *status = invited ? NULL : view->status;
    widgets_set_label(self->card.status, view->trouble ? view->trouble : status);
    card_show_watching(&self->card, view, invited && view->watchable);
    gtk_widget_set_visible(self->decline, invited);
    gtk_widget_set_visible(self->accept, invited);
    gtk_widget_set_visible(self->close, !invited);
    gtk_widget_set_visible(self->go_public, !invited && view->ask_public);
    gtk_button_set_label(GTK_BUTTON(self->close),
                         view->phase == MATCH_CLOSED ? _("_Close") : _("_Cancel"));
    if (view->phase != MATCH_CLOSED) {
        g_clear_handle_id(&self->clearing_timer, g_source_remove);
    } else if (!self->clearing_timer) {
        let_lapse(self, view);
    }
}

static void on_accept(Invitation *self)
{
    gboolean allowed = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->card.watchable));
    match_accept(self->match, allowed || match_view(self->match)->must_be_public);
}

static void on_row_destroy(Invitation *self)
{
    shared.invitations = g_list_remove(shared.invitations, self);
    g_signal_handlers_disconnect_by_data(self->match, self);
    g_clear_handle_id(&self->clearing_timer, g_source_remove);
    g_object_unref(self->match);
    g_free(self);
    if (!shared.invitations && shared.window) {
        gtk_widget_destroy(GTK_WIDGET(shared.window));
    }
}

static void drop_old_lapsed(void)
{
    g_autoptr(GList) invitations = g_list_copy(shared.invitations);
    guint lapsed = 0;
    for (GList *each = invitations; each; each = each->next) {
        Invitation *invitation = each->data;
        const MatchView *view = match_view(invitation->match);
        if (view->superseded || (view->phase == MATCH_CLOSED && ++lapsed > LAPSED_KEPT)) {
            gtk_widget_destroy(invitation->row);
        }
    }
}

static gboolean replaces_another(const MatchView *view)
{
    for (GList *each = shared.invitations; each; each = each->next) {
        const MatchView *other = match_view(((Invitation *)each->data)->match);
        if (other->superseded && g_str_equal(other->peer, view->peer)) {
            return TRUE;
        }
    }
    return FALSE;
}

static void call_player(const MatchView *view, gboolean is_news)
{
    g_autofree char *heading = heading_for(view);
    if (!gtk_widget_get_visible(GTK_WIDGET(shared.window))) {
        notify_show_quietly(shared.window);
    }
    g_autofree char *terms = game_terms_describe(&view->terms);
    g_autofree char *details = g_strjoin("\n", view->peer, terms, NULL);
    notify_player(shared.window, heading, details);
    announce(GTK_WIDGET(shared.window), heading);
    if (is_news) {
        sound_play(SOUND_INVITATION);
    }
}

static Invitation *invitation_new(Match *match)
{
    Invitation *self = g_new0(Invitation, 1);
    self->match = g_object_ref(match);
    self->card = card_new(match_view(match));
    self->row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    widgets_styled(self->row, "duel-invitation");
    atk_object_set_role(gtk_widget_get_accessible(self->row), ATK_ROLE_GROUPING);
    gtk_container_add(GTK_CONTAINER(self->row), self->card.root);

    /* Whoever holds the match declines it when its card goes. */
    GCallback drop = G_CALLBACK(gtk_widget_destroy);
    self->decline = card_add_button(&self->card, _("_Decline"), drop, self->row);
    self->accept = card_add_button(&self->card, _("_Accept"), G_CALLBACK(on_accept), self);
    self->close = card_add_button(&self->card, "", drop, self->row);
    self->go_public =
        card_add_button(&self->card, _("Play in _Public"), G_CALLBACK(match_go_public), match);
    widgets_suggested(self->accept);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->card.watchable), settings_get_watchable());
    g_signal_connect_swapped(self->row, "destroy", G_CALLBACK(on_row_destroy), self);
    g_signal_connect_swapped(match, "changed", G_CALLBACK(refresh), self);
    return self;
}

GtkWidget *invitation_list_add(Match *match)
{
    gboolean first = !shared.window;
    if (first) {
        open_window(match_view(match)->terms.rules);
    } else if (match_view(match)->terms.rules != shared.rules) {
        gtk_window_set_title(shared.window, _("Invitations"));
    }
    Invitation *self = invitation_new(match);
    shared.invitations = g_list_prepend(shared.invitations, self);
    /* At the bottom, so that no button moves from under the pointer. */
    gtk_container_add(GTK_CONTAINER(shared.list), self->row);
    gtk_widget_show_all(self->row);
    refresh(self);
    if (first) {
        gtk_widget_grab_focus(self->accept);
    }
    gboolean is_news = !replaces_another(match_view(match));
    drop_old_lapsed();
    call_player(match_view(match), is_news);
    return self->row;
}
