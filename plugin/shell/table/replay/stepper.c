#include "plugin/shell/table/replay/stepper.h"

#include <glib/gi18n.h>

#include "plugin/shell/window/glyph.h"
#include "plugin/shell/window/widgets.h"
#include "protocol/game/rules.h"

static const struct {
    const char *action;
    const char *name;
    Glyph glyph;
    int distance;
} STEPS[] = {
    {"first", N_("Start of the game"), GLYPH_FIRST, -MAX_MOVES},
    {"previous", N_("Previous move"), GLYPH_PREVIOUS, -1},
    {"next", N_("Next move"), GLYPH_NEXT, 1},
    {"last", N_("End of the game"), GLYPH_LAST, MAX_MOVES},
};

static void take_step(GSimpleAction *action, GVariant *parameter, void *step)
{
    for (gsize each = 0; each < G_N_ELEMENTS(STEPS); each++) {
        if (g_str_equal(STEPS[each].action, g_action_get_name(G_ACTION(action))))
            gtk_adjustment_set_value(step, gtk_adjustment_get_value(step) + STEPS[each].distance);
    }
}

static void enable_actions(GtkAdjustment *step, GameWindow *window)
{
    guint shown = (guint)gtk_adjustment_get_value(step);
    for (gsize each = 0; each < G_N_ELEMENTS(STEPS); each++) {
        guint end = STEPS[each].distance < 0 ? 0 : (guint)gtk_adjustment_get_upper(step);
        game_window_enable_action(window, STEPS[each].action, shown != end);
    }
}

void stepper_add(GameWindow *window, GtkAdjustment *step)
{
    GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "visible", TRUE, NULL);
    widgets_styled(buttons, GTK_STYLE_CLASS_LINKED);
    for (gsize each = 0; each < G_N_ELEMENTS(STEPS); each++) {
        GActionEntry entry = {.name = STEPS[each].action, .activate = take_step};
        g_action_map_add_action_entries(game_window_get_actions(window), &entry, 1, step);
        g_autofree char *action = g_strconcat("win.", entry.name, NULL);
        widgets_add(buttons, glyph_button_new(STEPS[each].glyph, _(STEPS[each].name), action));
    }
    gtk_header_bar_pack_start(game_window_get_header_bar(window), buttons);
    g_signal_connect_object(step, "value-changed", G_CALLBACK(enable_actions), window, 0);
    enable_actions(step, window);
}
