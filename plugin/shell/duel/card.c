#include "plugin/shell/duel/card.h"

#include <glib/gi18n.h>

#include "plugin/shell/people/face.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

#define PICTURE_SIZE 64
#define BADGE_OVERHANG 8

/* The other player's face, with the game's icon at its corner; or the icon alone. */
static GtkWidget *picture_new(const MatchView *view)
{
    const Rules *rules = view->terms.rules;
    const Game *game = game_of(rules);
    GtkWidget *picture = g_object_new(GTK_TYPE_OVERLAY, "valign", GTK_ALIGN_START, NULL);
    if (view->by_link || (view->open_challenge && view->phase == MATCH_CALLING)) {
        widgets_add(picture, layout_icon_new(game, PICTURE_SIZE));
        return picture;
    }
    Face face = {view->account, view->peer, view->names[player_other(view->me)]};
    g_object_set(widgets_add(picture, face_new(&face, PICTURE_SIZE - BADGE_OVERHANG)), "margin-end",
                 BADGE_OVERHANG, "margin-bottom", BADGE_OVERHANG, NULL);
    GtkWidget *badge = layout_icon_new(game, PICTURE_SIZE * 2 / 5);
    g_object_set(badge, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(picture), badge);
    return picture;
}

Card card_new(const MatchView *view)
{
    Card card = {
        .root = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 18,
                             "margin", 20, "width-request", screen_usual_width(420), NULL),
    };
    GtkWidget *top = widgets_add(card.root, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18));
    widgets_add(top, picture_new(view));
    GtkWidget *words =
        widgets_add(top, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 4, "hexpand", TRUE, NULL));
    card.heading = widgets_add(words, widgets_new_optional_label("large-title"));
    card.address = widgets_add(words, widgets_new_optional_label("quiet"));
    card.terms = widgets_add(words, widgets_new_optional_label("strong"));
    gtk_widget_set_margin_top(card.terms, 6);
    card.status = widgets_add(words, widgets_new_optional_label(NULL));
    card.note = widgets_add(words, widgets_new_optional_label(NULL));
    gtk_widget_set_margin_top(card.status, 6);
    card.watchable = widgets_add(words, widgets_new_check_button(_("Let the room _watch")));
    gtk_widget_set_no_show_all(card.watchable, TRUE);
    card.buttons =
        g_object_new(GTK_TYPE_BOX, "orientation", screen_row_orientation(), "spacing", 8, "halign",
                     screen_is_narrow() ? GTK_ALIGN_FILL : GTK_ALIGN_END, NULL);
    gtk_box_pack_end(GTK_BOX(card.root), card.buttons, FALSE, FALSE, 0);
    return card;
}

GtkWidget *card_add_button(const Card *card, const char *label, GCallback clicked, void *data)
{
    GtkWidget *button = widgets_new_button(label, clicked, data);
    g_object_set(button, "width-request", 96, "no-show-all", TRUE, NULL);
    return widgets_add(card->buttons, button);
}

void card_show_terms(const Card *card, const MatchView *view)
{
    g_autofree char *terms = game_terms_describe(&view->terms);
    widgets_set_label(card->terms, view->phase == MATCH_CLOSED ? NULL : terms);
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
    widgets_set_label(card->note, applies && !offered ? watching_note(view) : NULL);
}
