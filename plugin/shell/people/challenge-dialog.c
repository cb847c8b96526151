#include "plugin/shell/people/challenge-dialog.h"

#include <glib/gi18n.h>

#include "base/jid.h"
#include "plugin/core/account.h"
#include "plugin/core/core.h"
#include "plugin/core/last-terms.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/people/face.h"
#include "plugin/shell/people/people.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/terms-chooser.h"

/* The search finds the rest. */
#define MAX_ROWS 50
#define FACE_SIZE 32
#define CANDIDATE_KEY "parlour-candidate"

typedef struct {
    char *account;
    char *peer;
    char *name;     /* or NULL */
    char *sort_key; /* of the name or the address */
    PeerKind kind;
    gboolean is_online;
    gboolean sees_presence;
} Candidate;

typedef struct {
    GtkWindow *window;
    GtkWidget *search; /* NULL if the peer was given */
    GtkWidget *list;
    GtkWidget *send;
    char *account, *peer, *name; /* as given */
} Dialog;

static Dialog dialog;

static void candidate_clear(void *data)
{
    Candidate *candidate = data;
    g_free(candidate->account);
    g_free(candidate->peer);
    g_free(candidate->name);
    g_free(candidate->sort_key);
}

static void candidate_unref(void *candidate)
{
    g_rc_box_release_full(candidate, candidate_clear);
}

static gboolean is_online(const Presence *presence, const char *peer)
{
    return jid_resource(peer) ? presence_has(presence, peer) : presence_has_any(presence, peer);
}

static void add_candidate(GPtrArray *candidates, const Account *account, const char *peer,
                          const char *name, gboolean sees_presence)
{
    PeerKind in_room = jid_resource(peer) ? PEER_OCCUPANT : PEER_ROOM;
    Candidate candidate = {
        .account = g_strdup(account_address(account)),
        .peer = g_strdup(peer),
        .name = name && *name ? g_strdup(name) : NULL,
        .sort_key = g_utf8_collate_key(name && *name ? name : peer, -1),
        .kind = account_room(account, peer) || jid_resource(peer) ? in_room : PEER_CONTACT,
        .is_online = is_online(account_presence(account), peer),
        .sees_presence = sees_presence,
    };
    g_ptr_array_add(candidates, g_rc_box_dup(sizeof candidate, &candidate));
}

static gboolean is_wanted(const char *peer, const char *name)
{
    if (dialog.peer)
        return g_str_equal(peer, dialog.peer);
    const char *typed = gtk_entry_get_text(GTK_ENTRY(dialog.search));
    return g_str_match_string(typed, peer, TRUE) || (name && g_str_match_string(typed, name, TRUE));
}

/* The host's contacts, and whoever else is online, for a host that cannot list them. */
static void add_candidates_of(GPtrArray *candidates, const Account *account)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(listed, (char *)account_address(account));
    const GPtrArray *contacts = people_contacts();
    for (guint i = 0; i < contacts->len; i++) {
        const HostContact *contact = contacts->pdata[i];
        if (g_str_equal(contact->account, account_address(account)) &&
            g_hash_table_add(listed, contact->address) &&
            is_wanted(contact->address, contact->name))
            add_candidate(candidates, account, contact->address, contact->name,
                          contact->sees_presence);
    }
    g_autoptr(GPtrArray) online = presence_list_peers(account_presence(account));
    for (guint i = 0; i < online->len; i++) {
        if (!g_hash_table_contains(listed, online->pdata[i]) && is_wanted(online->pdata[i], NULL))
            add_candidate(candidates, account, online->pdata[i], NULL, FALSE);
    }
}

/* Somebody who is no contact: the given peer, or an address that has been typed. */
static void add_stranger(GPtrArray *candidates, const Account *account)
{
    g_autofree char *typed =
        dialog.search ? g_strstrip(g_strdup(gtk_entry_get_text(GTK_ENTRY(dialog.search)))) : NULL;
    if (typed && g_regex_match_simple("^[^@/\\s]+@[^@/\\s]+$", typed, 0, 0))
        add_candidate(candidates, account, typed, NULL, FALSE);
    else if (dialog.peer)
        add_candidate(candidates, account, dialog.peer, dialog.name, FALSE);
}

/* People who are online, then rooms, then the rest. */
static int rank_of(const Candidate *candidate)
{
    if (candidate->kind == PEER_ROOM)
        return 1;
    return candidate->is_online ? 0 : 2;
}

static int compare_candidates(const void *a, const void *b)
{
    const Candidate *first = *(Candidate *const *)a, *second = *(Candidate *const *)b;
    int order = rank_of(first) - rank_of(second);
    return order != 0 ? order : strcmp(first->sort_key, second->sort_key);
}

static GPtrArray *list_accounts(void)
{
    GPtrArray *accounts = app_get_core() ? core_list_online(app_get_core()) : g_ptr_array_new();
    for (guint i = accounts->len; dialog.account && i-- > 0;) {
        if (!g_str_equal(account_address(accounts->pdata[i]), dialog.account))
            g_ptr_array_remove_index(accounts, i);
    }
    return accounts;
}

static char *describe(const Candidate *candidate, gboolean name_account)
{
    const char *state = candidate->is_online ? _("Online") : NULL;
    const char *parts[] = {
        candidate->kind == PEER_ROOM ? _("Anybody in this room may accept") : state,
        candidate->name ? candidate->peer : NULL,
    };
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i])
            g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", parts[i]);
    }
    if (name_account) {
        g_string_append(text, text->len > 0 ? "\n" : "");
        /* Translators: which of the player's accounts sends a challenge. */
        g_string_append_printf(text, _("From %s"), candidate->account);
    }
    return g_string_free(text, text->len == 0);
}

static GtkListBoxRow *add_row(Candidate *candidate, gboolean name_account)
{
    const char *title = candidate->name ? candidate->name : candidate->peer;
    g_autofree char *detail = describe(candidate, name_account);
    GtkWidget *row = layout_add_row(dialog.list, title, detail, NULL);
    layout_set_row_picture(
        row, face_new(&(Face){candidate->account, candidate->peer, title}, FACE_SIZE));
    gtk_list_box_row_set_activatable(GTK_LIST_BOX_ROW(row), TRUE);
    g_object_set_data_full(G_OBJECT(row), CANDIDATE_KEY, g_rc_box_acquire(candidate),
                           candidate_unref);
    gtk_widget_show_all(row);
    return GTK_LIST_BOX_ROW(row);
}

/* A new reference, or NULL. */
static Candidate *take_chosen(void)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(GTK_LIST_BOX(dialog.list));
    return row ? g_rc_box_acquire(g_object_get_data(G_OBJECT(row), CANDIDATE_KEY)) : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidate, candidate_unref)

static void fill(void)
{
    g_autoptr(GPtrArray) accounts = list_accounts();
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(candidate_unref);
    for (guint i = 0; i < accounts->len; i++)
        add_candidates_of(candidates, accounts->pdata[i]);
    for (guint i = 0, known = candidates->len; known == 0 && i < accounts->len; i++)
        add_stranger(candidates, accounts->pdata[i]);
    g_ptr_array_sort(candidates, compare_candidates);

    g_autoptr(Candidate) chosen = take_chosen();
    gtk_container_foreach(GTK_CONTAINER(dialog.list), (GtkCallback)(GCallback)gtk_widget_destroy,
                          NULL);
    for (guint i = 0; i < MIN(candidates->len, MAX_ROWS); i++) {
        Candidate *candidate = candidates->pdata[i];
        GtkListBoxRow *row = add_row(candidate, accounts->len > 1);
        if (i == 0 || (chosen && g_str_equal(chosen->peer, candidate->peer) &&
                       g_str_equal(chosen->account, candidate->account)))
            gtk_list_box_select_row(GTK_LIST_BOX(dialog.list), row);
    }
    gtk_widget_set_sensitive(dialog.send, candidates->len > 0);
}

static void send_challenge(void)
{
    g_autoptr(Candidate) chosen = take_chosen();
    Core *core = app_get_core();
    if (!chosen || !core)
        return;
    GameTerms terms = last_terms_get();
    notify_player_asked();
    core_set_sees_presence(core, chosen->account, chosen->peer, chosen->sees_presence);
    core_challenge(core, chosen->account, chosen->kind, chosen->peer, chosen->name,
                   settings_get_watchable(), &terms);
    gtk_widget_destroy(GTK_WIDGET(dialog.window));
}

static GtkWidget *people_list_new(void)
{
    dialog.list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE,
                               "activate-on-single-click", FALSE, NULL);
    widgets_styled(widgets_named(dialog.list, _("Opponent")), "card");
    g_signal_connect(dialog.list, "row-activated", G_CALLBACK(send_challenge), NULL);
    if (dialog.peer)
        return dialog.list;
    GtkWidget *nobody = widgets_new_centred_label(
        _("No contact was found. Type an address, such as anna@example.org."), "detail");
    g_object_set(nobody, "visible", TRUE, "margin", WIDGETS_MARGIN, NULL);
    gtk_list_box_set_placeholder(GTK_LIST_BOX(dialog.list), nobody);
    GtkWidget *scroller = layout_scroller_new(dialog.list);
    g_object_set(scroller, "vexpand", TRUE, "height-request", 190, NULL);
    return scroller;
}

static void on_destroy(GtkWidget *window)
{
    g_signal_handlers_disconnect_by_func(people_get(), fill, NULL);
    if (dialog.search)
        g_signal_handlers_disconnect_by_func(dialog.search, fill, NULL);
    g_free(dialog.account);
    g_free(dialog.peer);
    g_free(dialog.name);
    dialog = (Dialog){0};
}

static GtkWidget *search_new(void)
{
    GtkWidget *row = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, NULL);
    dialog.search = GTK_WIDGET(widgets_add_field(GTK_GRID(row), 0, _("_Name or address"), NULL));
    g_object_set(dialog.search, "width-chars", 8, NULL);
    g_signal_connect(dialog.search, "changed", G_CALLBACK(fill), NULL);
    return row;
}

static void build(void)
{
    GtkWidget *column = widgets_new_column();
    if (!dialog.peer)
        widgets_add(column, search_new());
    widgets_add(column, people_list_new());
    widgets_add(column, terms_chooser_new(NULL, NULL));
    GtkWidget *buttons = widgets_add(
        column, g_object_new(GTK_TYPE_BOX, "spacing", 8, "halign", GTK_ALIGN_END, NULL));
    dialog.window = dialog_new(_("New Challenge"), column);
    widgets_add(buttons,
                widgets_new_button(_("_Cancel"), G_CALLBACK(gtk_window_close), dialog.window));
    dialog.send = widgets_add(
        buttons, widgets_new_button(_("_Send Challenge"), G_CALLBACK(send_challenge), NULL));
    widgets_make_default(dialog.send);
    gtk_widget_show_all(column);
    gtk_window_set_default_size(dialog.window, 350, -1);
    g_signal_connect(dialog.window, "destroy", G_CALLBACK(on_destroy), NULL);
    g_signal_connect(people_get(), "contacts-changed", G_CALLBACK(fill), NULL);
}

void challenge_dialog_present_for(const char *account, const char *peer, const char *name)
{
    if (dialog.window)
        gtk_widget_destroy(GTK_WIDGET(dialog.window));
    g_autoptr(GPtrArray) accounts = list_accounts();
    if (accounts->len == 0) {
        dialog_tell(NULL, _("No challenge can be sent from here"),
                    app_get_core()
                        ? _("You are offline. Connect, and then try again.")
                        : _("Challenges go through your chat client. Open its Games menu, and "
                            "choose “Challenge…”."));
        return;
    }
    dialog = (Dialog){.account = g_strdup(account),
                      .peer = peer ? jid_normalise(peer) : NULL,
                      .name = g_strdup(name)};
    build();
    fill();
    people_ask_for_contacts();
    gtk_widget_grab_focus(dialog.search ? dialog.search : dialog.send);
    dialog_present(dialog.window, NULL);
}

void challenge_dialog_present(void)
{
    challenge_dialog_present_for(NULL, NULL, NULL);
}
