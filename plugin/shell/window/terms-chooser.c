#include "plugin/shell/window/terms-chooser.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/core/last-terms.h"
#include "plugin/shell/desktop/announce.h"

#define CHOOSER_KEY "terms-chooser"

typedef struct {
    GameTerms terms;
    GtkWidget *rows[TERMS]; /* each button is named after its choice */
    TermsChosen chosen;
    void *data;
} Chooser;

static void on_toggled(GtkWidget *button, Chooser *self)
{
    Term term = 0;
    while (self->rows[term] != gtk_widget_get_parent(button))
        term++;
    const char *choice = gtk_widget_get_name(button);
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)) ||
        g_str_equal(choice, game_terms_get(&self->terms, term)))
        return;
    GameTerms terms = self->terms;
    game_terms_set(&terms, term, choice, NULL);
    self->terms = terms;
    last_terms_set(&terms);
    if (self->chosen)
        self->chosen(&terms, self->data);
}

void terms_chooser_show(GtkWidget *chooser, const GameTerms *terms)
{
    Chooser *self = g_object_get_data(G_OBJECT(chooser), CHOOSER_KEY);
    self->terms = *terms;
    for (Term term = 0; term < TERMS; term++) {
        g_autoptr(GList) buttons = gtk_container_get_children(GTK_CONTAINER(self->rows[term]));
        for (GList *each = buttons; each; each = each->next) {
            if (g_str_equal(gtk_widget_get_name(each->data), game_terms_get(terms, term)))
                gtk_toggle_button_set_active(each->data, TRUE);
        }
    }
}

static void show_last_terms(GtkWidget *chooser)
{
    GameTerms terms = last_terms_get();
    terms_chooser_show(chooser, &terms);
}

static char *short_title(Term term, const char *choice)
{
    if (term != TERM_CLOCK)
        return term_choice_title(rules_nth(0), term, choice);
    if (choice == term_choice(rules_nth(0), term, 0))
        return g_strdup(C_("clock", "None"));
    /* Translators: a number of seconds, on a small button. */
    return g_strdup_printf(_("%s s"), choice);
}

static GtkWidget *row_new(Chooser *self, Term term)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "hexpand", TRUE, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(row), GTK_STYLE_CLASS_LINKED);
    GtkWidget *button = NULL;
    const char *choice = NULL;
    for (guint i = 0; (choice = term_choice(rules_nth(0), term, i)); i++) {
        g_autofree char *label = short_title(term, choice);
        g_autofree char *title = term_choice_title(rules_nth(0), term, choice);
        button = g_object_new(GTK_TYPE_RADIO_BUTTON, "label", label, "name", choice, "group",
                              button, "draw-indicator", FALSE, NULL);
        if (!g_str_equal(label, title))
            gtk_widget_set_tooltip_text(button, title);
        announce_set_name(button, title);
        gtk_container_add(GTK_CONTAINER(row), button);
        g_signal_connect(button, "toggled", G_CALLBACK(on_toggled), self);
    }
    return row;
}

/* The radio buttons change as they go. */
static void on_destroy(GtkWidget *chooser, Chooser *self)
{
    g_signal_handlers_disconnect_by_data(settings_get(), chooser);
    for (Term term = 0; term < TERMS; term++) {
        g_autoptr(GList) buttons = gtk_container_get_children(GTK_CONTAINER(self->rows[term]));
        for (GList *each = buttons; each; each = each->next)
            g_signal_handlers_disconnect_by_data(each->data, self);
    }
    g_signal_handlers_disconnect_by_data(chooser, self);
}

GtkWidget *terms_chooser_new(TermsChosen chosen, void *data)
{
    const char *headings[TERMS] = {
        [TERM_FIELD] = C_("term", "Field"),
        [TERM_CLOCK] = C_("term", "Clock"),
        [TERM_BEST_OF] = C_("term", "Series"),
    };
    GtkWidget *chooser = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
    Chooser *self = g_new0(Chooser, 1);
    *self = (Chooser){.terms = GAME_TERMS_CLASSIC, .chosen = chosen, .data = data};
    g_object_set_data_full(G_OBJECT(chooser), CHOOSER_KEY, self, g_free);
    for (Term term = 0; term < TERMS; term++) {
        GtkWidget *heading =
            g_object_new(GTK_TYPE_LABEL, "label", headings[term], "xalign", 0.0, NULL);
        self->rows[term] = row_new(self, term);
        gtk_grid_attach(GTK_GRID(chooser), heading, 0, (int)term, 1, 1);
        gtk_grid_attach(GTK_GRID(chooser), self->rows[term], 1, (int)term, 1, 1);
    }
    g_signal_connect(chooser, "destroy", G_CALLBACK(on_destroy), self);
    if (!chosen) {
        g_signal_connect_swapped(settings_get(), "changed", G_CALLBACK(show_last_terms), chooser);
        show_last_terms(chooser);
    }
    gtk_widget_show_all(chooser);
    return chooser;
}
