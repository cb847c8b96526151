#include "plugin/shell/app/settings-dialog.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/file-chooser.h"
#include "plugin/shell/desktop/sound.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/skin/skin-preview.h"
#include "plugin/shell/skin/skin.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/problem-bar.h"
#include "plugin/shell/window/terms-chooser.h"
#include "plugin/shell/window/widgets.h"
#include "protocol/game/attributes.h"

typedef struct {
    GtkWindow *window;
    GtkWidget *problem_bar;
    GtkWidget *automatic_name;
    GtkWidget *typed_name;
    GtkWidget *name_entry;
    GtkWidget *skin_file;
    GtkWidget *skin_problem;
    /* While the widgets follow the settings or the settings the widgets, the other way waits. */
    gboolean is_copying;
} SettingsDialog;

static SettingsDialog self;

/* Calls `show(widget)` now and whenever a setting changes. */
static void follow_settings(GtkWidget *widget, void (*show)(GtkWidget *widget))
{
    g_signal_connect_object(settings_get(), "changed", G_CALLBACK(show), widget, G_CONNECT_SWAPPED);
    show(widget);
}

static void add_control(GtkWidget *list, const char *title, const char *detail, GtkWidget *control)
{
    announce_set_name(control, title);
    gtk_widget_set_can_focus(layout_add_row(list, title, detail, control), FALSE);
}

static GtkWidget *add_wide_row(GtkWidget *list, GtkOrientation orientation)
{
    GtkWidget *box = gtk_box_new(orientation, 8);
    gtk_container_add(GTK_CONTAINER(list), g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE,
                                                        "can-focus", FALSE, "child", box, NULL));
    return box;
}

static void show_switch(GtkWidget *toggle)
{
    gtk_switch_set_active(GTK_SWITCH(toggle),
                          settings_get_boolean(gtk_widget_get_name(toggle), TRUE));
}

static void switch_changed(GtkWidget *toggle)
{
    const char *key = gtk_widget_get_name(toggle);
    gboolean active = gtk_switch_get_active(GTK_SWITCH(toggle));
    if (active == settings_get_boolean(key, TRUE))
        return;
    settings_set_boolean(key, active);
    if (g_str_equal(key, SETTING_SOUNDS))
        sound_play(SOUND_TURN);
}

/* For a setting that is on at first. */
static GtkWidget *switch_new(const char *key)
{
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "name", key, NULL);
    follow_settings(toggle, show_switch);
    g_signal_connect(toggle, "notify::active", G_CALLBACK(switch_changed), NULL);
    return toggle;
}

static int get_choice(GtkWidget *combo)
{
    return settings_get_choice(gtk_widget_get_name(combo),
                               g_object_get_data(G_OBJECT(combo), "choices"));
}

static void show_choice(GtkWidget *combo)
{
    gtk_combo_box_set_active(GTK_COMBO_BOX(combo), get_choice(combo));
}

static void choice_changed(GtkWidget *combo)
{
    if (gtk_combo_box_get_active(GTK_COMBO_BOX(combo)) != get_choice(combo))
        settings_set_string(gtk_widget_get_name(combo),
                            gtk_combo_box_get_active_id(GTK_COMBO_BOX(combo)));
}

/* The wheel scrolls the page, and must not change what happens to pass beneath the pointer. */
static gboolean pass_scroll_on(GtkWidget *combo, GdkEvent *event)
{
    g_signal_stop_emission_by_name(combo, "scroll-event");
    return GDK_EVENT_PROPAGATE;
}

static GtkWidget *choice_new(const char *key, const char *const *choices, const char *const *labels)
{
    GtkWidget *combo = g_object_new(GTK_TYPE_COMBO_BOX_TEXT, "name", key, NULL);
    for (int i = 0; labels[i]; i++)
        gtk_combo_box_text_append(GTK_COMBO_BOX_TEXT(combo), choices[i], labels[i]);
    g_object_set_data(G_OBJECT(combo), "choices", (void *)choices);
    follow_settings(combo, show_choice);
    g_signal_connect(combo, "changed", G_CALLBACK(choice_changed), NULL);
    g_signal_connect(combo, "scroll-event", G_CALLBACK(pass_scroll_on), NULL);
    return combo;
}

static void show_name(GtkWidget *entry)
{
    if (self.is_copying)
        return;
    self.is_copying = TRUE;
    g_autofree char *name = settings_get_player_name();
    if (*name)
        gtk_entry_set_text(GTK_ENTRY(entry), name);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(*name ? self.typed_name : self.automatic_name),
                                 TRUE);
    self.is_copying = FALSE;
}

static void name_changed(GtkWidget *source)
{
    if (self.is_copying)
        return;
    self.is_copying = TRUE;
    GtkToggleButton *typed = GTK_TOGGLE_BUTTON(self.typed_name);
    if (source == self.name_entry)
        gtk_toggle_button_set_active(typed, TRUE);
    const char *name = gtk_entry_get_text(GTK_ENTRY(self.name_entry));
    settings_set_string(SETTING_PLAYER_NAME, gtk_toggle_button_get_active(typed) ? name : "");
    self.is_copying = FALSE;
}

static void add_name(GtkWidget *list)
{
    self.automatic_name = gtk_radio_button_new_with_mnemonic(NULL, C_("player name", "_Auto"));
    self.typed_name = gtk_radio_button_new_with_mnemonic_from_widget(
        GTK_RADIO_BUTTON(self.automatic_name), C_("player name", "_Typed in:"));
    self.name_entry = g_object_new(GTK_TYPE_ENTRY, "max-length", PLAYER_NAME_MAX_CHARACTERS,
                                   "hexpand", TRUE, "width-chars", 5, NULL);
    announce_set_name(self.name_entry, _("Player name"));

    GtkWidget *choices = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_container_add(GTK_CONTAINER(choices), self.automatic_name);
    gtk_container_add(GTK_CONTAINER(choices), self.typed_name);
    gtk_container_add(GTK_CONTAINER(choices), self.name_entry);
    GtkWidget *row = add_wide_row(list, GTK_ORIENTATION_VERTICAL);
    gtk_container_add(GTK_CONTAINER(row), choices);
    gtk_container_add(GTK_CONTAINER(row),
                      widgets_new_label(_("Auto is your nickname in the account or the room. "
                                          "A new name applies from the next game."),
                                        "detail"));

    show_name(self.name_entry);
    g_signal_connect_object(settings_get(), "changed::" SETTING_PLAYER_NAME, G_CALLBACK(show_name),
                            self.name_entry, G_CONNECT_SWAPPED);
    g_signal_connect(self.typed_name, "toggled", G_CALLBACK(name_changed), NULL);
    g_signal_connect(self.name_entry, "changed", G_CALLBACK(name_changed), NULL);
}

static void file_chosen(const char *path, void *data)
{
    skin_set_path(path);
}

static void choose_file(void)
{
    g_autofree char *path = skin_get_path();
    FileRequest request = {_("Choose a Skin"), .current = path, .kind = _("BMP and PNG pictures"),
                           .endings = ".bmp .png"};
    file_chooser_ask(self.window, &request, file_chosen, NULL);
}

static void show_skin(GtkWidget *file_label)
{
    g_autofree char *path = skin_get_path();
    g_autofree char *name = path ? g_filename_display_name(path) : NULL;
    gtk_label_set_text(GTK_LABEL(file_label), name);
    gtk_widget_set_visible(file_label, name && settings_get_choice(SETTING_SKIN, skin_choices) ==
                                                   SKIN_CHOICE_FILE);
    if (g_strcmp0(skin_get_problem(), problem_bar_get_text(self.skin_problem)) != 0)
        problem_bar_show(self.skin_problem, skin_get_problem());
    gtk_widget_set_visible(self.skin_problem, skin_get_problem() != NULL);
}

static void add_skin(GtkWidget *list)
{
    const char *labels[] = {C_("skin", "Default"), C_("skin", "High contrast"), C_("skin", "Retro"),
                            C_("skin", "From a file"), NULL};
    GtkWidget *choice = choice_new(SETTING_SKIN, skin_choices, labels);
    announce_set_name(choice, _("Skin"));
    GtkWidget *browse = gtk_button_new_with_label("…");
    gtk_widget_set_tooltip_text(browse, _("Choose a skin file"));
    announce_set_name(browse, _("Choose a skin file"));
    g_signal_connect(browse, "clicked", G_CALLBACK(choose_file), NULL);
    GtkWidget *controls = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_container_add(GTK_CONTAINER(controls), choice);
    gtk_container_add(GTK_CONTAINER(controls), browse);
    /* Translators: %s is the name of a game. */
    g_autofree char *title = g_strdup_printf(_("%s skin"), _(app_get_games()[0]->title));
    gtk_widget_set_can_focus(layout_add_row(list, title, NULL, controls), FALSE);

    self.skin_file = widgets_new_label(NULL, "detail");
    g_object_set(self.skin_file, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_START, "no-show-all",
                 TRUE, NULL);
    self.skin_problem = problem_bar_new();
    gtk_widget_set_no_show_all(self.skin_problem, TRUE);
    GtkWidget *row = add_wide_row(list, GTK_ORIENTATION_VERTICAL);
    gtk_container_add(GTK_CONTAINER(row), self.skin_file);
    gtk_container_add(GTK_CONTAINER(row), self.skin_problem);
    gtk_container_add(GTK_CONTAINER(row), skin_preview_new());
    g_signal_connect_object(skin_get(), "changed", G_CALLBACK(show_skin), self.skin_file,
                            G_CONNECT_SWAPPED);
    show_skin(self.skin_file);
}

static GtkWidget *general_page_new(void)
{
    GtkWidget *page = layout_page_new();
    gtk_box_set_spacing(GTK_BOX(page), 12);
    add_name(layout_add_list(page, _("Player name")));

    GtkWidget *list = layout_add_list(page, _("Appearance"));
    add_skin(list);
    const char *themes[] = {C_("colours", "As the desktop"), C_("colours", "Light"),
                            C_("colours", "Dark"), NULL};
    add_control(list, _("Colours"), NULL, choice_new(SETTING_THEME, theme_choices, themes));

    list = layout_add_list(page, _("Alerts"));
    add_control(list, _("Notifications"), NULL, switch_new(SETTING_NOTIFICATIONS));
    add_control(list, _("Sounds"), NULL, switch_new(SETTING_SOUNDS));
    return page;
}

static GtkWidget *duels_page_new(void)
{
    GtkWidget *page = layout_page_new();
    gtk_box_set_spacing(GTK_BOX(page), 12);
    GtkWidget *list = layout_add_list(page, _("Duels"));
    const char *inviters[] = {C_("may invite", "Contacts and rooms"), C_("may invite", "Contacts"),
                              C_("may invite", "Anyone"), C_("may invite", "Nobody"), NULL};
    add_control(list, _("Who may invite me"), NULL,
                choice_new(SETTING_INVITERS, settings_inviters_choices, inviters));
    add_control(list, _("Let a room watch my duels"), NULL, switch_new(SETTING_WATCHABLE));
    add_control(list, _("Close the board after the result"), NULL,
                switch_new(SETTING_CLOSE_FINISHED));

    list = layout_add_list(page, _("Terms of my challenges"));
    gtk_container_add(GTK_CONTAINER(add_wide_row(list, GTK_ORIENTATION_VERTICAL)),
                      terms_chooser_new_in(rules_nth(0)));
    return page;
}

static void show_problem(GtkWidget *bar)
{
    problem_bar_show(bar, settings_get_problem());
}

static void destroyed(void)
{
    g_signal_handlers_disconnect_by_data(skin_get(), self.skin_file);
    g_signal_handlers_disconnect_by_data(settings_get(), self.name_entry);
    /* The radio buttons change as they go. */
    self = (SettingsDialog){.is_copying = TRUE};
}

/* Where a page is still too long, its scroll bar shows that at all times. */
static void add_page(GtkWidget *stack, GtkWidget *page, const char *title)
{
    GtkWidget *scroller = layout_scroller_new(page);
    g_object_set(scroller, "overlay-scrolling", FALSE, "visible", TRUE, NULL);
    gtk_stack_add_titled(GTK_STACK(stack), scroller, title, title);
}

static void build(void)
{
    self = (SettingsDialog){.problem_bar = problem_bar_new()};
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_container_add(GTK_CONTAINER(column), self.problem_bar);
    GtkWidget *stack = gtk_stack_new();
    add_page(stack, general_page_new(), C_("settings", "General"));
    add_page(stack, duels_page_new(), _("Duels"));
    widgets_add(column, g_object_new(GTK_TYPE_STACK_SWITCHER, "stack", stack, "halign",
                                     GTK_ALIGN_CENTER, "margin-top", 10, NULL));
    gtk_box_pack_start(GTK_BOX(column), stack, TRUE, TRUE, 0);

    self.window = dialog_new(_("Settings"), column);
    gtk_container_add(GTK_CONTAINER(column), announce_speaker_new(self.window));
    gtk_window_set_default_size(self.window, 480, 540);
    show_problem(self.problem_bar);
    g_signal_connect_object(settings_get(), "problem", G_CALLBACK(show_problem), self.problem_bar,
                            G_CONNECT_SWAPPED);
    g_signal_connect(self.window, "destroy", G_CALLBACK(destroyed), NULL);
}

void settings_dialog_present(void)
{
    if (!self.window)
        build();
    /* Never modal: a duel goes on behind it, and shows each change. */
    dialog_present(self.window, NULL);
}
