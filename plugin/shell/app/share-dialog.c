#include "plugin/shell/app/share-dialog.h"

#include <glib/gi18n.h>

#include "plugin/core/account.h"
#include "plugin/core/core.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

enum {
    COLUMN_TITLE,
    COLUMN_ACCOUNT,
    COLUMN_KIND,
    COLUMN_PEER,
    COLUMNS,
};

static Core *attached; /* weak */

void share_dialog_attach(Core *core)
{
    g_set_weak_pointer(&attached, core);
}

static void add_peers(GtkListStore *peers, const Account *account, gboolean name_account)
{
    g_autoptr(GPtrArray) addresses = presence_list_peers(account_presence(account));
    for (guint i = 0; i < addresses->len; i++) {
        const char *peer = addresses->pdata[i], *own = account_address(account);
        const Membership *room = account_room(account, peer);
        if (g_str_equal(peer, own) || (room && !membership_may_speak(room)))
            continue;
        g_autofree char *name = room ? g_strdup_printf(_("The room %s"), peer) : g_strdup(peer);
        /* Translators: whom to send to, and from which of the player's accounts. */
        g_autofree char *title =
            name_account ? g_strdup_printf(_("%1$s, as %2$s"), name, own) : g_strdup(name);
        gtk_list_store_insert_with_values(peers, NULL, -1, COLUMN_TITLE, title, COLUMN_ACCOUNT, own,
                                          COLUMN_KIND, room ? PEER_ROOM : PEER_CONTACT, COLUMN_PEER,
                                          peer, -1);
    }
}

static GtkListStore *list_peers(void)
{
    GtkListStore *peers =
        gtk_list_store_new(COLUMNS, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_INT, G_TYPE_STRING);
    g_autoptr(GPtrArray) accounts = attached ? core_list_online(attached) : NULL;
    for (guint i = 0; accounts && i < accounts->len; i++)
        add_peers(peers, accounts->pdata[i], accounts->len > 1);
    gtk_tree_sortable_set_sort_column_id(GTK_TREE_SORTABLE(peers), COLUMN_TITLE,
                                         GTK_SORT_ASCENDING);
    return peers;
}

static const char *text_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(gtk_widget_get_toplevel(widget)), "text");
}

static void send_to_chosen(GtkTreeView *list)
{
    GtkTreeModel *peers = NULL;
    GtkTreeIter row;
    if (!attached ||
        !gtk_tree_selection_get_selected(gtk_tree_view_get_selection(list), &peers, &row))
        return;
    g_autofree char *account = NULL, *peer = NULL;
    int kind = 0;
    gtk_tree_model_get(peers, &row, COLUMN_ACCOUNT, &account, COLUMN_KIND, &kind, COLUMN_PEER,
                       &peer, -1);
    core_chat(attached, account, kind, peer, text_of(GTK_WIDGET(list)));
    gtk_widget_destroy(gtk_widget_get_toplevel(GTK_WIDGET(list)));
}

static void copy(GtkWidget *button)
{
    GtkClipboard *clipboard = gtk_widget_get_clipboard(button, GDK_SELECTION_CLIPBOARD);
    gtk_clipboard_set_text(clipboard, text_of(button), -1);
    /* So that a clipboard manager still has it once the game is closed. */
    gtk_clipboard_set_can_store(clipboard, NULL, 0);
    gtk_clipboard_store(clipboard);
    gtk_widget_destroy(gtk_widget_get_toplevel(button));
}

static void on_selected(GtkTreeSelection *selection, GtkWidget *send)
{
    gtk_widget_set_sensitive(send, gtk_tree_selection_count_selected_rows(selection) > 0);
}

static void add_sending(GtkContainer *page, GtkContainer *buttons, GtkTreeModel *peers)
{
    GtkTreeView *list = GTK_TREE_VIEW(gtk_tree_view_new_with_model(peers));
    GtkCellRenderer *cell = g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize",
                                         PANGO_ELLIPSIZE_MIDDLE, "ypad", 4, NULL);
    gtk_tree_view_insert_column_with_attributes(list, 0, _("Send to"), cell, "text", COLUMN_TITLE,
                                                NULL);
    announce_set_name(GTK_WIDGET(list), _("Send to"));
    gtk_container_add(page,
                      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "shadow-type", GTK_SHADOW_IN,
                                   "height-request", 150, "vexpand", TRUE, "child", list, NULL));
    GtkWidget *send = g_object_new(GTK_TYPE_BUTTON, "label", _("_Send"), "use-underline", TRUE,
                                   "sensitive", FALSE, NULL);
    g_signal_connect_swapped(send, "clicked", G_CALLBACK(send_to_chosen), list);
    g_signal_connect(list, "row-activated", G_CALLBACK(send_to_chosen), NULL);
    g_signal_connect_object(gtk_tree_view_get_selection(list), "changed", G_CALLBACK(on_selected),
                            send, G_CONNECT_DEFAULT);
    gtk_container_add(buttons, send);
}

GtkWindow *share_dialog_new(const char *text)
{
    GtkContainer *page =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "margin",
                     16, "width-request", screen_is_narrow() ? 300 : 360, NULL);
    GtkContainer *buttons = g_object_new(GTK_TYPE_BOX, "spacing", 8, "halign", GTK_ALIGN_END, NULL);
    GtkWidget *lines = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "xalign", 0.0,
                                    "margin", 12, NULL);
    gtk_container_add(page, g_object_new(GTK_TYPE_FRAME, "child", lines, NULL));
    GtkWidget *copy_button = gtk_button_new_with_mnemonic(_("_Copy"));
    g_signal_connect(copy_button, "clicked", G_CALLBACK(copy), NULL);
    gtk_container_add(buttons, copy_button);

    g_autoptr(GtkListStore) peers = list_peers();
    if (gtk_tree_model_iter_n_children(GTK_TREE_MODEL(peers), NULL) > 0) {
        add_sending(page, buttons, GTK_TREE_MODEL(peers));
    } else {
        GtkWidget *note = widgets_new_label(
            attached
                ? _("No contact is online, and you are in no room, so there is nobody to send it to.")
                : _("Games that you open from your chat client can also send this to a contact or a room."),
            "dim-label");
        gtk_label_set_max_width_chars(GTK_LABEL(note), 40);
        gtk_container_add(page, note);
    }
    gtk_container_add(page, GTK_WIDGET(buttons));
    GtkWindow *dialog = dialog_new(_("Share the Result"), screen_scroller_new(GTK_WIDGET(page)));
    g_object_set_data_full(G_OBJECT(dialog), "text", g_strdup(text), g_free);
    gtk_widget_grab_focus(copy_button);
    return dialog;
}
