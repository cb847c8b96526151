#include "plugin/games/minefield/review/lesson-card.h"

#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/widgets.h"

#define WIDTH 290
#define HEIGHT 200

static const char *const PARTS[] = {"minefield-about", "strong", "minefield-text"};
static const char *const STYLES[] = {"detail", "heading", NULL};

GtkWidget *lesson_card_new(void)
{
    theme_add_css(".parlour .lesson { background: alpha(@theme_fg_color, 0.055);"
                  "  border-radius: 10px; }");
    GtkWidget *card = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "width-request", WIDTH, "height-request", HEIGHT, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(card), "lesson");
    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", 6, "border-width", 12, NULL);
    for (gsize part = 0; part < G_N_ELEMENTS(PARTS); part++) {
        GtkWidget *label = widgets_new_label("", STYLES[part]);
        g_object_set(label, "max-width-chars", 1, "no-show-all", TRUE, NULL);
        g_object_set_data(G_OBJECT(card), PARTS[part], label);
        gtk_container_add(GTK_CONTAINER(column), label);
    }
    gtk_container_add(GTK_CONTAINER(card), column);
    return card;
}

void lesson_card_show(GtkWidget *card, const char *about, const char *heading, const char *text)
{
    const char *texts[] = {about, heading, text};
    for (gsize part = 0; part < G_N_ELEMENTS(PARTS); part++) {
        g_object_set(g_object_get_data(G_OBJECT(card), PARTS[part]), "label",
                     texts[part] ? texts[part] : "", "visible", texts[part] != NULL, NULL);
    }
}
