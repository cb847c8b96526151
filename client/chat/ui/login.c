#include "client/chat/ui/login.h"

#include <glib/gi18n.h>
#include <libsecret/secret.h>

#include "plugin/shell/desktop/file-chooser.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

#define LOGO_SIZE 80

struct Login {
    GtkWidget *window;
    GtkWidget *fields;
    GtkEntry *address;
    GtkEntry *password;
    GtkEntry *server;
    GtkEntry *ca_file;
    GtkToggleButton *remember;
    GtkExpander *more;
    GtkWidget *button;
    GtkWidget *spinner;
    Banner mistake;

    LoginFunc attempt;
    void *data;
    GCancellable *lookup;
    Credentials *account; /* of the attempt under way */
    gboolean automatic;
    gboolean password_given; /* by the caller, so that it is no business of the keyring */
    gboolean has_keyring;
};

static const SecretSchema schema = {
    .name = "parlour.chat.Password",
    .attributes = {{"account", SECRET_SCHEMA_ATTRIBUTE_STRING}},
};

static void set_waiting(Login *login, gboolean waiting)
{
    gtk_widget_set_sensitive(login->fields, !waiting);
    gtk_button_set_label(GTK_BUTTON(login->button), waiting ? _("_Cancel") : _("_Log In"));
    g_object_set(login->spinner, "active", waiting, NULL);
    if (!waiting)
        g_clear_pointer(&login->account, credentials_free);
}

static void complain(Login *login, const char *mistake, GtkEntry *culprit)
{
    set_waiting(login, FALSE);
    widgets_set_banner(login->mistake, mistake);
    if (culprit == login->server || culprit == login->ca_file)
        gtk_expander_set_expanded(login->more, TRUE);
    gtk_widget_grab_focus(culprit ? GTK_WIDGET(culprit) : login->button);
}

static void look_up(Login *login, const char *address, gboolean automatic);

static void submit(Login *login)
{
    g_autoptr(Credentials) account = credentials_new();
    account->address = g_strdup(gtk_entry_get_text(login->address));
    account->server = g_strdup(gtk_entry_get_text(login->server));
    account->ca_file = g_strdup(gtk_entry_get_text(login->ca_file));
    credentials_set_password(account, gtk_entry_get_text(login->password));
    g_autoptr(GError) error = NULL;
    if (!credentials_check(account, &error)) {
        GtkEntry *culprits[] = {[CREDENTIALS_FAILURE_ADDRESS] = login->address,
                                [CREDENTIALS_FAILURE_SERVER] = login->server,
                                [CREDENTIALS_FAILURE_CA_FILE] = login->ca_file,
                                [CREDENTIALS_FAILURE_PASSWORD] = login->password};
        complain(login, error->message, culprits[error->code]);
    } else if (!*account->password) {
        complain(login, _("Enter the account’s password."), login->password);
        look_up(login, account->address, TRUE);
    } else {
        login->automatic = FALSE;
        login->account = g_steal_pointer(&account);
        widgets_set_banner(login->mistake, NULL);
        set_waiting(login, TRUE);
        login->attempt(login->account, login->data);
    }
}

static void on_button(Login *login)
{
    if (!login->account) {
        submit(login);
        return;
    }
    login->attempt(NULL, login->data);
    complain(login, NULL, login->password);
}

static void on_looked_up(GObject *source, GAsyncResult *result, void *data)
{
    g_autoptr(GCancellable) lookup = data;
    g_autoptr(GError) error = NULL;
    char *password = secret_password_lookup_finish(result, &error);
    Login *login = g_object_get_data(G_OBJECT(lookup), "login");
    if (!g_cancellable_is_cancelled(lookup)) {
        login->has_keyring = error == NULL;
        if (error)
            g_object_set(login->remember, "active", FALSE, "sensitive", FALSE, "tooltip-text",
                         _("There is no keyring to keep it in."), NULL);
        if (password && *password && login->automatic &&
            gtk_entry_get_text_length(login->password) == 0) {
            gtk_entry_set_text(login->password, password);
            submit(login);
        }
    }
    secret_password_free(password);
}

/* Also finds out whether there is a keyring at all. */
static void look_up(Login *login, const char *address, gboolean automatic)
{
    login->automatic = automatic;
    if (!login->password_given)
        secret_password_lookup(&schema, login->lookup, on_looked_up, g_object_ref(login->lookup),
                               "account", address, NULL);
}

static void on_stored(GObject *source, GAsyncResult *result, void *unused)
{
    g_autoptr(GError) error = NULL;
    if (secret_password_store_finish(result, &error) || !error)
        return;
    g_autofree char *text =
        g_strdup_printf(_("The keyring did not take the password: %s"), error->message);
    g_action_group_activate_action(G_ACTION_GROUP(g_application_get_default()), "problem",
                                   g_variant_new_string(text));
}

static void on_ca_file_chosen(const char *path, void *entry)
{
    if (g_utf8_validate(path, -1, NULL))
        gtk_entry_set_text(entry, path);
}

static void on_choose_ca_file(Login *login)
{
    file_chooser_ask(GTK_WINDOW(login->window), &(FileRequest){.title = _("Choose a CA File")},
                     on_ca_file_chosen, login->ca_file);
}

/* An address that is being changed must not be sent the old one's password. */
static void on_address_changed(Login *login)
{
    login->automatic = FALSE;
}

static GtkWidget *new_server_fields(Login *login)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "margin-top", WIDGETS_GAP, NULL);
    login->server = widgets_add_field(grid, 0, _("_Server"), _("Found from the address"));
    login->ca_file = widgets_add_field(grid, 1, _("CA _file"), _("The system’s authorities"));
    g_object_set(login->ca_file, "secondary-icon-name", "document-open-symbolic",
                 "secondary-icon-tooltip-text", _("Choose a CA File"), NULL);
    g_signal_connect_swapped(login->ca_file, "icon-release", G_CALLBACK(on_choose_ca_file), login);
    login->more = g_object_new(GTK_TYPE_EXPANDER, "label", _("Co_nnection"), "use-underline", TRUE,
                               "child", grid, NULL);
    return GTK_WIDGET(login->more);
}

static GtkWidget *new_fields(Login *login)
{
    GtkGrid *grid = GTK_GRID(gtk_grid_new());
    login->address = widgets_add_field(grid, 0, _("_Address"), "name@example.org");
    login->password = widgets_add_field(grid, 1, _("_Password"), NULL);
    widgets_hide_typing(login->password);
    login->remember = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("_Remember the password"),
                                   "use-underline", TRUE, "active", TRUE, NULL);
    gtk_grid_attach(grid, GTK_WIDGET(login->remember), 1, 2, 1, 1);
    gtk_grid_attach(grid, new_server_fields(login), 0, 3, 2, 1);
    g_autoptr(GtkSizeGroup) captions = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    GtkGrid *inner = GTK_GRID(gtk_bin_get_child(GTK_BIN(login->more)));
    gtk_size_group_add_widget(captions, gtk_grid_get_child_at(grid, 0, 1));
    gtk_size_group_add_widget(captions, gtk_grid_get_child_at(inner, 0, 1));
    g_signal_connect_swapped(login->address, "changed", G_CALLBACK(on_address_changed), login);
    login->fields = GTK_WIDGET(grid);
    return login->fields;
}

static GtkWidget *new_content(Login *login)
{
    GtkContainer *form =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                     WIDGETS_MARGIN, "margin", 2 * WIDGETS_MARGIN, NULL);
    gtk_container_add(form, g_object_new(GTK_TYPE_IMAGE, "icon-name", "user-available-symbolic",
                                         "pixel-size", LOGO_SIZE, "opacity", 0.4, NULL));
    gtk_container_add(form, widgets_styled(gtk_label_new(_("Log in to play")), "large"));
    gtk_container_add(form,
                      widgets_styled(gtk_label_new(_("Any XMPP account will do.")), "dim-label"));
    gtk_container_add(form, new_fields(login));
    login->button = g_object_new(GTK_TYPE_BUTTON, "use-underline", TRUE, "can-default", TRUE, NULL);
    gtk_container_add(form, widgets_styled(login->button, GTK_STYLE_CLASS_SUGGESTED_ACTION));
    g_signal_connect_swapped(login->button, "clicked", G_CALLBACK(on_button), login);

    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    login->mistake = widgets_new_banner(GTK_MESSAGE_ERROR);
    gtk_container_add(GTK_CONTAINER(content), login->mistake.widget);
    gtk_container_add(GTK_CONTAINER(content), GTK_WIDGET(form));
    return content;
}

static gboolean on_delete(GtkWindow *window)
{
    g_application_quit(G_APPLICATION(gtk_window_get_application(window)));
    return GDK_EVENT_STOP;
}

static void fill(GtkEntry *entry, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    gtk_entry_set_text(entry, valid);
}

Login *login_new(GtkApplication *application, const Credentials *known, LoginFunc attempt,
                 void *data)
{
    Login *login = g_new0(Login, 1);
    login->attempt = attempt;
    login->data = data;
    login->lookup = g_cancellable_new();
    login->password_given = known->password != NULL;
    g_object_set_data(G_OBJECT(login->lookup), "login", login);

    login->window = g_object_new(GTK_TYPE_APPLICATION_WINDOW, "application", application,
                                 "resizable", FALSE, "child", new_content(login), NULL);
    GtkWidget *header = g_object_new(GTK_TYPE_HEADER_BAR, "show-close-button", TRUE, NULL);
    if (screen_is_narrow())
        gtk_header_bar_set_decoration_layout(GTK_HEADER_BAR(header), ":close");
    login->spinner = widgets_named(gtk_spinner_new(), _("Connecting…"));
    gtk_header_bar_pack_start(GTK_HEADER_BAR(header), login->spinner);
    gtk_window_set_titlebar(GTK_WINDOW(login->window), header);
    gtk_window_set_title(GTK_WINDOW(login->window), _("Log In to Parlour Chat"));
    g_signal_connect(login->window, "delete-event", G_CALLBACK(on_delete), NULL);
    gtk_widget_grab_default(login->button);

    fill(login->address, known->address);
    fill(login->password, known->password);
    fill(login->server, known->server);
    fill(login->ca_file, known->ca_file);
    gtk_widget_set_no_show_all(GTK_WIDGET(login->remember), login->password_given);
    set_waiting(login, FALSE);
    return login;
}

void login_present(Login *login, gboolean automatic)
{
    const char *address = gtk_entry_get_text(login->address);
    gtk_widget_grab_focus(GTK_WIDGET(*address ? login->password : login->address));
    gtk_widget_show_all(login->window);
    look_up(login, address, automatic);
    if (login->password_given && automatic && *address)
        submit(login);
}

void login_fail(Login *login, const char *cause, gboolean wrong_password)
{
    complain(login, cause, wrong_password ? login->password : NULL);
}

void login_succeed(Login *login)
{
    const char *address = login->account->address;
    g_autofree char *label = g_strdup_printf(_("Parlour Chat password for %s"), address);
    if (login->password_given)
        return;
    if (gtk_toggle_button_get_active(login->remember))
        secret_password_store(&schema, NULL, label, login->account->password, NULL, on_stored, NULL,
                              "account", address, NULL);
    else if (login->has_keyring)
        secret_password_clear(&schema, NULL, NULL, NULL, "account", address, NULL);
}

void login_free(Login *login)
{
    g_cancellable_cancel(login->lookup);
    g_object_unref(login->lookup);
    gtk_widget_destroy(login->window);
    g_clear_pointer(&login->account, credentials_free);
    g_free(login);
}
