#include "plugin/shell/home.h"

#include <glib/gi18n.h>

#include "plugin/shell/announce.h"
#include "plugin/shell/app.h"
#include "plugin/shell/game-window.h"
#include "plugin/shell/layout.h"

static GameWindow *home;

static void open_game(const Game *game)
{
    game->open(NULL);
}

static GtkWidget *tile_new(const Game *game)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_container_add(GTK_CONTAINER(box), layout_icon_new(game, 64));
    gtk_container_add(GTK_CONTAINER(box), layout_centred_label_new(_(game->title), "heading"));
    if (game->tagline)
        gtk_container_add(GTK_CONTAINER(box), layout_centred_label_new(_(game->tagline), "detail"));

    GtkWidget *tile = g_object_new(GTK_TYPE_BUTTON, "child", box, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(tile), "tile");
    announce_set_name(tile, _(game->title));
    g_signal_connect_swapped(tile, "clicked", G_CALLBACK(open_game), (void *)game);
    return tile;
}

static GtkWidget *tiles_new(void)
{
    GtkWidget *tiles = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 12, NULL);
    for (const Game *const *game = app_get_games(); *game; game++)
        gtk_container_add(GTK_CONTAINER(tiles), tile_new(*game));
    return tiles;
}

void home_present(void)
{
    if (!home) {
        home = game_window_new(NULL);
        g_signal_connect(home, "destroy", G_CALLBACK(gtk_widget_destroyed), (void *)&home);
        g_action_map_remove_action(game_window_get_actions(home), "home");
        game_window_remember_size(home, "home", 560, 520);
        GtkWidget *page = layout_page_new();
        gtk_container_add(GTK_CONTAINER(page), tiles_new());
        game_window_set_content(home, layout_scroller_new(page));
    }
    gtk_window_present(GTK_WINDOW(home));
}
