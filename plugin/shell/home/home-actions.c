#include "plugin/shell/home/home-actions.h"

#include <glib/gi18n.h>

#include "plugin/core/core.h"
#include "plugin/core/disk/history.h"
#include "plugin/core/seats/window/window-seat.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/app/share-dialog.h"
#include "plugin/shell/people/challenge-dialog.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/widgets.h"

static void open_file(const HomeEntry *entry, GtkWindow *home)
{
    entry->game->open(entry->subject);
}

static void play_daily(const HomeEntry *entry, GtkWindow *home)
{
    entry->game->open_daily();
}

static void share(const HomeEntry *entry, GtkWindow *home)
{
    dialog_present(share_dialog_new(entry->subject), home);
}

static void cancel(const HomeEntry *entry, GtkWindow *home)
{
    g_autoptr(GError) error = NULL;
    if (!history_cancel_challenge(entry->subject, &error))
        dialog_tell(
            home, _("The challenge is not cancelled"),
            g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN)
                ? _("It is open in your chat client. Cancel it in its window there, or try again in a moment.")
                : error->message);
}

static void play_duel(const HomeEntry *entry, GtkWindow *home)
{
    Core *core = app_get_core();
    if (!core)
        return;
    core_resume(core, entry->account, entry->peer);
    Match *match = core_find_match(core, entry->account, MATCH_PLAYING, entry->peer);
    if (match)
        match_ask_for(match);
}

static void challenge(const HomeEntry *entry, GtkWindow *home)
{
    challenge_dialog_present_for(NULL, entry->peer, entry->name);
}

static const struct {
    const char *label;
    void (*run)(const HomeEntry *entry, GtkWindow *home);
} actions[] = {
    [HOME_RESUME] = {N_("Resume"), open_file},        [HOME_REVIEW] = {N_("Review"), open_file},
    [HOME_PLAY_DAILY] = {N_("Play"), play_daily},     [HOME_SHARE] = {N_("Share…"), share},
    [HOME_CANCEL] = {N_("Cancel"), cancel},           [HOME_PLAY_DUEL] = {N_("Play"), play_duel},
    [HOME_CHALLENGE] = {N_("Challenge…"), challenge},
};

static void on_clicked(GtkWidget *button, const HomeEntry *entry)
{
    actions[entry->action].run(entry, GTK_WINDOW(gtk_widget_get_toplevel(button)));
}

static void release_entry(void *entry, GClosure *closure)
{
    home_entry_unref(entry);
}

GtkWidget *home_action_button_new(HomeEntry *entry)
{
    if (entry->action == HOME_NO_ACTION)
        return NULL;
    GtkWidget *button = gtk_button_new_with_label(_(actions[entry->action].label));
    atk_object_set_description(gtk_widget_get_accessible(button), entry->title);
    g_signal_connect_data(button, "clicked", G_CALLBACK(on_clicked), home_entry_ref(entry),
                          release_entry, G_CONNECT_DEFAULT);
    gboolean is_due = entry->section == HOME_YOUR_TURN || entry->action == HOME_PLAY_DAILY;
    return is_due ? widgets_suggested(button) : button;
}
