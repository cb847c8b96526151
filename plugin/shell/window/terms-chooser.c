#include "plugin/shell/window/terms-chooser.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/core/last-terms.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/window/screen.h"

#define CHOOSER_KEY "terms-chooser"
#define NARROW_CHARS 7

/* Each button is named after its choice. */
typedef struct {
    GameTerms terms;
    GtkWidget *games; /* NULL where the game is given */
    GtkWidget *rows[TERMS];
    gboolean is_busy; /* the buttons change, but not by the player */
    gboolean has_picked_field;
    TermsChosen chosen;
    void *data;
} Chooser;

static void on_clicked(GtkWidget *button, Chooser *self)
{
    if (self->is_busy || !gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)))
        return;
    const char *choice = gtk_widget_get_name(button);
    GtkWidget *row = gtk_widget_get_parent(button);
    GameTerms terms = row == self->games ? last_terms_in(rules_find(choice)) : self->terms;
    for (Term term = 0; term < TERMS; term++) {
        if (row == self->rows[term])
            game_terms_set(&terms, term, choice, NULL);
    }
    self->has_picked_field |= row == self->rows[TERM_FIELD];
    if (terms.rules == self->terms.rules)
        self->terms = terms;
    last_terms_set(&terms);
    if (self->chosen)
        self->chosen(&terms, self->data);
}

static GtkWidget *row_new(void)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "hexpand", TRUE, "visible",
                                  TRUE, "no-show-all", TRUE, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(row), GTK_STYLE_CLASS_LINKED);
    /* So that a row fits a phone's width. */
    theme_add_css(".terms button { padding-left: 4px; padding-right: 4px; }");
    gtk_style_context_add_class(gtk_widget_get_style_context(row), "terms");
    return row;
}

static void add_button(Chooser *self, GtkWidget *row, const char *choice, const char *label,
                       const char *title)
{
    g_autoptr(GList) others = gtk_container_get_children(GTK_CONTAINER(row));
    GtkWidget *button =
        g_object_new(GTK_TYPE_RADIO_BUTTON, "label", label, "name", choice, "group",
                     others ? others->data : NULL, "draw-indicator", FALSE, "visible", TRUE, NULL);
    /* A popover takes the width that its labels would like, whatever the window has. */
    g_object_set(gtk_bin_get_child(GTK_BIN(button)), "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                 "max-width-chars", screen_is_narrow() ? NARROW_CHARS : -1, NULL);
    if (!g_str_equal(label, title))
        gtk_widget_set_tooltip_text(button, title);
    announce_set_name(button, title);
    gtk_box_pack_start(GTK_BOX(row), button, TRUE, TRUE, 0);
    g_signal_connect(button, "clicked", G_CALLBACK(on_clicked), self);
}

static char *short_title(const Rules *rules, Term term, const char *choice)
{
    if (term != TERM_CLOCK)
        return term_choice_title(rules, term, choice);
    if (choice == term_choice(rules, term, 0))
        return g_strdup(C_("clock", "None"));
    /* Translators: a number of seconds, on a small button. */
    return g_strdup_printf(_("%s s"), choice);
}

static void destroy_button(GtkWidget *button, void *data)
{
    gtk_widget_destroy(button);
}

/* A row that leaves no choice is hidden. */
static void fill_row(Chooser *self, const Rules *rules, Term term)
{
    gtk_container_foreach(GTK_CONTAINER(self->rows[term]), destroy_button, NULL);
    const char *choice = NULL;
    for (guint i = 0; (choice = term_choice(rules, term, i)); i++) {
        g_autofree char *label = short_title(rules, term, choice);
        g_autofree char *title = term_choice_title(rules, term, choice);
        add_button(self, self->rows[term], choice, label, title);
    }
    gtk_widget_set_visible(self->rows[term], term_choice(rules, term, 1) != NULL);
}

static void press(GtkWidget *row, const char *choice)
{
    g_autoptr(GList) buttons = gtk_container_get_children(GTK_CONTAINER(row));
    for (GList *each = buttons; each; each = each->next) {
        if (g_str_equal(gtk_widget_get_name(each->data), choice))
            gtk_toggle_button_set_active(each->data, TRUE);
    }
}

static Chooser *chooser_of(GtkWidget *chooser)
{
    return g_object_get_data(G_OBJECT(chooser), CHOOSER_KEY);
}

void terms_chooser_show(GtkWidget *chooser, const GameTerms *terms)
{
    Chooser *self = chooser_of(chooser);
    self->is_busy = TRUE;
    if (terms->rules != self->terms.rules)
        fill_row(self, terms->rules, TERM_FIELD);
    self->terms = *terms;
    if (self->games)
        press(self->games, terms->rules->id);
    for (Term term = 0; term < TERMS; term++)
        press(self->rows[term], game_terms_get(terms, term));
    self->is_busy = FALSE;
}

gboolean terms_chooser_has_picked_field(GtkWidget *chooser)
{
    return chooser_of(chooser)->has_picked_field;
}

static void show_last_terms(GtkWidget *chooser)
{
    const Chooser *self = chooser_of(chooser);
    GameTerms terms = self->games ? last_terms_get() : last_terms_in(self->terms.rules);
    terms_chooser_show(chooser, &terms);
}

/* The radio buttons change as they go. */
static void on_destroy(GtkWidget *chooser, Chooser *self)
{
    g_signal_handlers_disconnect_by_data(settings_get(), chooser);
    self->is_busy = TRUE;
}

static GtkWidget *chooser_new(const Rules *rules, TermsChosen chosen, void *data)
{
    const char *headings[TERMS] = {
        [TERM_FIELD] = C_("term", "Field"),
        [TERM_CLOCK] = C_("term", "Clock"),
        [TERM_BEST_OF] = C_("term", "Series"),
    };
    GtkWidget *chooser =
        g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, "visible", TRUE, NULL);
    Chooser *self = g_new0(Chooser, 1);
    *self = (Chooser){.terms = {.rules = rules, .best_of = 1}, .chosen = chosen, .data = data};
    g_object_set_data_full(G_OBJECT(chooser), CHOOSER_KEY, self, g_free);
    for (Term term = 0; term < TERMS; term++) {
        GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", headings[term], "xalign", 0.0,
                                          "no-show-all", TRUE, NULL);
        self->rows[term] = row_new();
        g_object_bind_property(self->rows[term], "visible", heading, "visible",
                               G_BINDING_SYNC_CREATE);
        fill_row(self, rules, term);
        gtk_grid_attach(GTK_GRID(chooser), heading, 0, (int)term + 1, 1, 1);
        gtk_grid_attach(GTK_GRID(chooser), self->rows[term], 1, (int)term + 1, 1, 1);
    }
    g_signal_connect(chooser, "destroy", G_CALLBACK(on_destroy), self);
    return chooser;
}

static void offer_games(GtkWidget *chooser)
{
    Chooser *self = chooser_of(chooser);
    self->games = row_new();
    gtk_box_set_homogeneous(GTK_BOX(self->games), FALSE);
    const Rules *rules = NULL;
    for (guint i = 0; (rules = rules_nth(i)); i++) {
        if (game_table_of(rules))
            add_button(self, self->games, rules->id, rules_title(rules), rules_title(rules));
    }
    gtk_grid_attach(GTK_GRID(chooser), self->games, 0, 0, 2, 1);
}

static GtkWidget *follow_last_terms(GtkWidget *chooser)
{
    g_signal_connect_swapped(settings_get(), "changed", G_CALLBACK(show_last_terms), chooser);
    show_last_terms(chooser);
    return chooser;
}

GtkWidget *terms_chooser_new(TermsChosen chosen, void *data)
{
    GtkWidget *chooser = chooser_new(rules_nth(0), chosen, data);
    if (chosen)
        return chooser;
    offer_games(chooser);
    return follow_last_terms(chooser);
}

GtkWidget *terms_chooser_new_in(const Rules *rules)
{
    return follow_last_terms(chooser_new(rules, NULL, NULL));
}
