#include "plugin/shell/duel/link-offer.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/widgets.h"

/* Anybody in a room can call themselves a lender. */
#define MOST_CHOICES 8

typedef struct {
    Match *match;
    void (*settle_terms)(void *data);
    void *data;
    GtkWidget *root;
    GtkWidget *through;
    GtkWidget *change;
    GtkWidget *question; /* while it is asked */
    char *choice;        /* in it, as the setting has it */
} LinkOffer;

/* With its site, so that whoever takes over a bot's nick is not trusted with another. */
static char *setting_for(const Lender *lender)
{
    return g_strjoin(" ", lender->site, lender->address, NULL);
}

static const Lender *find_picked(const GPtrArray *lenders)
{
    g_autofree char *picked = settings_get_string(SETTING_LENDER, "");
    for (guint i = 0; i < lenders->len; i++) {
        g_autofree char *setting = setting_for(lenders->pdata[i]);
        if (g_str_equal(setting, picked))
            return lenders->pdata[i];
    }
    return NULL;
}

static char *describe(const Lender *lender)
{
    g_autoptr(GUri) site = g_uri_parse(lender->site, G_URI_FLAGS_NONE, NULL);
    /* Translators: a bot's chat address, and the name of its web site. */
    return g_strdup_printf(_("%s, at %s"), lender->address, g_uri_get_host(site));
}

static gboolean send_through_picked(LinkOffer *self)
{
    self->settle_terms(self->data);
    g_autoptr(GPtrArray) lenders = match_list_lenders(self->match);
    const Lender *picked = find_picked(lenders);
    if (picked)
        match_send_link(self->match, picked);
    return picked != NULL;
}

static void on_answer(DialogAnswer answer, void *data)
{
    LinkOffer *self = data;
    if (answer != DIALOG_ACCEPT)
        return;
    settings_set_string(SETTING_LENDER, self->choice);
    send_through_picked(self);
}

static void on_toggled(GtkToggleButton *button, LinkOffer *self)
{
    if (!gtk_toggle_button_get_active(button))
        return;
    g_free(self->choice);
    self->choice = g_strdup(g_object_get_data(G_OBJECT(button), "setting"));
}

static GtkWidget *add_choice(LinkOffer *self, GtkWidget *area, GtkWidget *group,
                             const Lender *lender)
{
    g_autofree char *text = describe(lender);
    GtkWidget *choice = gtk_radio_button_new_from_widget(group ? GTK_RADIO_BUTTON(group) : NULL);
    widgets_add(choice, widgets_new_label(text, NULL));
    g_object_set_data_full(G_OBJECT(choice), "setting", setting_for(lender), g_free);
    gtk_widget_show_all(widgets_add(area, choice));
    g_signal_connect(choice, "toggled", G_CALLBACK(on_toggled), self);
    on_toggled(GTK_TOGGLE_BUTTON(choice), self);
    return choice;
}

static void ask_which(LinkOffer *self)
{
    g_autoptr(GPtrArray) lenders = match_list_lenders(self->match);
    DialogQuestion question = {
        .heading = _("Which bot should lend the seat?"),
        .text = _("The bot shows your guest the board, and passes on their moves, so pick one "
                  "that you trust. It learns your name and the game, but not who your guest is. "
                  "Parlour remembers your choice."),
        .accept = _("Send the _Link"),
    };
    if (lenders->len == 0)
        return;
    GtkWidget *dialog =
        dialog_ask(GTK_WINDOW(gtk_widget_get_toplevel(self->root)), &question, on_answer, self);
    GtkWidget *area = gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(dialog));
    g_set_weak_pointer(&self->question, dialog);
    GtkWidget *group = NULL;
    for (guint i = 0; i < MIN(lenders->len, MOST_CHOICES); i++)
        group = add_choice(self, area, group, lenders->pdata[i]);
}

static void on_send(LinkOffer *self)
{
    if (!send_through_picked(self))
        ask_which(self);
}

static void refresh(LinkOffer *self)
{
    g_autoptr(GPtrArray) lenders = match_list_lenders(self->match);
    const Lender *picked = find_picked(lenders);
    g_autofree char *name = picked ? describe(picked) : NULL;
    g_autofree char *through = name ? g_strdup_printf(_("Through %s"), name) : NULL;
    widgets_set_label(self->through, through);
    gtk_widget_set_visible(self->change, picked && lenders->len > 1);
    gtk_widget_set_visible(self->root, lenders->len > 0);
    if (lenders->len == 0 && self->question)
        gtk_widget_destroy(self->question);
}

static void on_destroy(LinkOffer *self)
{
    g_signal_handlers_disconnect_by_data(self->match, self);
    if (self->question)
        gtk_widget_destroy(self->question);
    g_clear_weak_pointer(&self->question);
    g_object_unref(self->match);
    g_free(self->choice);
    g_free(self);
}

GtkWidget *link_offer_new(Match *match, void (*settle_terms)(void *data), void *data)
{
    LinkOffer *self = g_new(LinkOffer, 1);
    *self = (LinkOffer){.match = g_object_ref(match), .settle_terms = settle_terms, .data = data};
    self->root = gtk_box_new(GTK_ORIENTATION_VERTICAL, WIDGETS_GAP);
    widgets_add(self->root, widgets_new_label(_("A link gives them a board in their browser, with "
                                                "these terms and nothing to install."),
                                              NULL));
    self->through = widgets_add(self->root, widgets_new_optional_label("quiet"));
    GtkWidget *buttons = widgets_add(
        self->root, g_object_new(GTK_TYPE_BOX, "spacing", 8, "halign", GTK_ALIGN_END, NULL));
    self->change = widgets_add(
        buttons, widgets_new_button(_("Use _Another Bot…"), G_CALLBACK(ask_which), self));
    widgets_suggested(
        widgets_add(buttons, widgets_new_button(_("Send a L_ink"), G_CALLBACK(on_send), self)));
    gtk_widget_show_all(self->root);
    gtk_widget_set_no_show_all(self->root, TRUE);
    refresh(self);
    g_signal_connect_swapped(match, "changed", G_CALLBACK(refresh), self);
    g_signal_connect_swapped(self->root, "destroy", G_CALLBACK(on_destroy), self);
    return self->root;
}
