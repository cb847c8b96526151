#include "plugin/games/minefield/duel/card.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/table/art.h"

static GtkWidget *add(GtkWidget *box, GtkWidget *child)
{
    gtk_container_add(GTK_CONTAINER(box), child);
    return child;
}

Card card_new(void)
{
    Card card = {
        .root = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 18,
                             "margin", 20, "width-request", 420, NULL),
    };
    GtkWidget *top = add(card.root, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18));
    add(top, art_icon_new(64));
    GtkWidget *words = add(top, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                             "spacing", 4, "hexpand", TRUE, NULL));
    card.heading = add(words, art_label_new("minefield-title"));
    card.address = add(words, art_label_new("minefield-quiet"));
    card.terms = add(words, art_label_new("minefield-heading"));
    gtk_widget_set_margin_top(card.terms, 6);
    card.status = add(words, art_label_new(NULL));
    card.note = add(words, art_label_new(NULL));
    gtk_widget_set_margin_top(card.status, 6);
    card.watchable =
        add(words, g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Let the room _watch"),
                                "use-underline", TRUE, "no-show-all", TRUE, NULL));
    card.buttons = g_object_new(GTK_TYPE_BOX, "spacing", 8, "halign", GTK_ALIGN_END, NULL);
    gtk_box_pack_end(GTK_BOX(card.root), card.buttons, FALSE, FALSE, 0);
    return card;
}

GtkWidget *card_add_button(const Card *card, const char *label, GCallback clicked, void *data)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE,
                                     "width-request", 96, "no-show-all", TRUE, NULL);
    g_signal_connect_swapped(button, "clicked", clicked, data);
    return add(card->buttons, button);
}

void card_show_terms(const Card *card, const MatchView *view)
{
    g_autofree char *terms = game_terms_describe(&view->terms);
    art_label_set(card->terms, view->phase == MATCH_CLOSED ? NULL : terms);
}

static const char *watching_note(const MatchView *view)
{
    if (view->must_be_public) {
        return _("This room forbids private messages, so the whole room can watch.");
    }
    return view->watchable ? _("The room can watch.") : _("The room cannot watch.");
}

void card_show_watching(const Card *card, const MatchView *view, gboolean choice)
{
    gboolean applies = view->room && view->phase != MATCH_CLOSED && !view->ask_public;
    gboolean offered = applies && choice && !view->must_be_public;
    gtk_widget_set_visible(card->watchable, offered);
    art_label_set(card->note, applies && !offered ? watching_note(view) : NULL);
}
