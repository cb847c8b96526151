#include "plugin/games/minefield/duel/gallery-window.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/duel/watch-window.h"
#include "plugin/games/minefield/minefield.h"
#include "plugin/games/minefield/table/art.h"
#include "plugin/shell/desktop/announce.h"

#define WINDOW_KEY "minefield-window"

typedef struct {
    Gallery *gallery;
    GtkWidget *list;
    GtkWidget *status;
} GalleryWindow;

static GList *galleries; /* those that have a window */

/* A row stands for the listing with its index. */
static void on_row_activated(GalleryWindow *self, GtkListBoxRow *row)
{
    const GPtrArray *listings = gallery_listings(self->gallery);
    watch_window_open(self->gallery, listings->pdata[gtk_list_box_row_get_index(row)]);
}

static GtkWidget *add_label(GtkWidget *row, const char *key, GtkWidget *label)
{
    gtk_container_add(GTK_CONTAINER(gtk_bin_get_child(GTK_BIN(row))), label);
    g_object_set_data(G_OBJECT(row), key, label);
    return label;
}

static GtkListBoxRow *add_row(GalleryWindow *self)
{
    GtkWidget *row = gtk_list_box_row_new();
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 14, "margin", 10, NULL);
    gtk_container_add(GTK_CONTAINER(row), box);
    gtk_container_add(GTK_CONTAINER(box), art_icon_new(32));
    gtk_widget_set_hexpand(add_label(row, "players", art_label_new("minefield-heading")), TRUE);
    gtk_label_set_line_wrap(GTK_LABEL(add_label(row, "score", art_label_new(NULL))), FALSE);

    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", _("Watch"), "can-focus", FALSE,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(gtk_widget_activate), row);
    gtk_container_add(GTK_CONTAINER(box), button);
    gtk_container_add(GTK_CONTAINER(self->list), row);
    gtk_widget_show_all(row);
    if (gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row)) == 0) {
        gtk_widget_grab_focus(row);
    }
    return GTK_LIST_BOX_ROW(row);
}

static void fill_row(GtkListBoxRow *row, const Listing *listing)
{
    g_autofree char *players =
        g_strdup_printf(_("%s against %s"), listing->names[PLAYER_A], listing->names[PLAYER_B]);
    g_autofree char *score =
        g_strdup_printf("%u\u2009:\u2009%u", listing->score[PLAYER_A], listing->score[PLAYER_B]);
    art_label_set(g_object_get_data(G_OBJECT(row), "players"), players);
    art_label_set(g_object_get_data(G_OBJECT(row), "score"), score);
    announce_set_name(GTK_WIDGET(row), players);
    atk_object_set_description(gtk_widget_get_accessible(GTK_WIDGET(row)), score);
}

/* Rows are reused, so that the focus stays where it is. */
static void refresh(GalleryWindow *self)
{
    GtkListBox *list = GTK_LIST_BOX(self->list);
    const GPtrArray *listings = gallery_listings(self->gallery);
    for (guint index = 0; index < listings->len; index++) {
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(list, (int)index);
        fill_row(row ? row : add_row(self), listings->pdata[index]);
    }
    GtkListBoxRow *spare = NULL;
    while ((spare = gtk_list_box_get_row_at_index(list, (int)listings->len))) {
        gtk_widget_destroy(GTK_WIDGET(spare));
    }
    art_label_set(self->status, listings->len == 0 ? gallery_status(self->gallery) : NULL);
}

static void ask_again(GSimpleAction *action, GVariant *parameter, void *gallery)
{
    gallery_refresh(gallery);
}

static void on_destroy(GalleryWindow *self)
{
    g_signal_handlers_disconnect_by_data(self->gallery, self);
    g_object_set_data(G_OBJECT(self->gallery), WINDOW_KEY, NULL);
    galleries = g_list_remove(galleries, self->gallery);
    g_object_unref(self->gallery);
    g_free(self);
}

static GtkWidget *build_content(GalleryWindow *self)
{
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    announce_set_name(self->list, _("Running duels"));
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_row_activated), self);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "expand",
                     TRUE, "width-request", 460, "height-request", 160, "child", self->list, NULL);

    /* Not the list's own placeholder, which screen readers cannot reach. */
    self->status = art_label_new(NULL);
    g_object_set(self->status, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "justify",
                 GTK_JUSTIFY_CENTER, "margin", 24, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->status);
    return overlay;
}

static GameWindow *window_new(Gallery *gallery)
{
    static const GActionEntry REFRESH = {.name = "refresh", .activate = ask_again};
    GalleryWindow *self = g_new0(GalleryWindow, 1);
    self->gallery = g_object_ref(gallery);
    GameWindow *window = game_window_new(&minefield_game);
    gtk_window_set_title(GTK_WINDOW(window), _("Duels in the Room"));
    game_window_set_subtitle(window, gallery_room(gallery));
    game_window_set_content(window, build_content(self));
    game_window_remember_size(window, "minefield-gallery", 520, 380);
    g_action_map_add_action_entries(game_window_get_actions(window), &REFRESH, 1, gallery);
    gtk_header_bar_pack_start(game_window_get_header_bar(window),
                              g_object_new(GTK_TYPE_BUTTON, "label", _("_Refresh"), "use-underline",
                                           TRUE, "action-name", "win.refresh", "visible", TRUE,
                                           NULL));
    g_signal_connect_swapped(gallery, "changed", G_CALLBACK(refresh), self);
    g_signal_connect_swapped(window, "destroy", G_CALLBACK(on_destroy), self);
    refresh(self);
    return window;
}

void gallery_window_present(Gallery *gallery)
{
    if (!g_object_get_data(G_OBJECT(gallery), WINDOW_KEY)) {
        g_object_set_data(G_OBJECT(gallery), WINDOW_KEY, window_new(gallery));
        galleries = g_list_prepend(galleries, gallery);
    }
    gtk_window_present(g_object_get_data(G_OBJECT(gallery), WINDOW_KEY));
}

void gallery_window_close_all(void)
{
    while (galleries) {
        gtk_widget_destroy(g_object_get_data(galleries->data, WINDOW_KEY));
    }
    watch_window_close_all();
}
