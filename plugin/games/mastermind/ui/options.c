#include "plugin/games/mastermind/ui/options.h"

#include "base/settings.h"

typedef struct {
    const char *action;
    const char *key;
    const char *const *choices; /* NULL for a switch */
    gboolean on_at_first;
} Option;

static const char *const style_ids[] = {"both", "colours", "patterns", NULL};

static const Option level = {"level", "mastermind/level", mastermind_level_ids, FALSE};
static const Option style = {"pegs", "mastermind/pegs", style_ids, FALSE};
static const Option count = {"count", "mastermind/count-codes", NULL, FALSE};
static const Option warn = {"warn", "mastermind/warn", NULL, FALSE};
static const Option modal = {"modal", "mastermind/modal-dialogs", NULL, TRUE};

static int value_of(const Option *option)
{
    return option->choices ? settings_get_choice(option->key, option->choices)
                           : settings_get_boolean(option->key, option->on_at_first);
}

MastermindOptions mastermind_options_get(void)
{
    return (MastermindOptions){.level = (MastermindLevel)value_of(&level),
                               .style = (PegsStyle)value_of(&style),
                               .count_codes = value_of(&count),
                               .warn = value_of(&warn),
                               .modal_dialogs = value_of(&modal)};
}

static GVariant *state_of(const Option *option)
{
    int value = value_of(option);
    return option->choices ? g_variant_new_string(option->choices[value])
                           : g_variant_new_boolean(value);
}

static const Option *option_of(GSimpleAction *action)
{
    return g_object_get_data(G_OBJECT(action), "option");
}

static void follow_setting(GSimpleAction *action)
{
    g_simple_action_set_state(action, state_of(option_of(action)));
}

static void change_setting(GSimpleAction *action, GVariant *state)
{
    const Option *option = option_of(action);
    if (option->choices)
        settings_set_string(option->key, g_variant_get_string(state, NULL));
    else
        settings_set_boolean(option->key, g_variant_get_boolean(state));
}

void mastermind_options_add_actions(GActionMap *actions)
{
    const Option *options[] = {&level, &style, &count, &warn, &modal};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        const Option *option = options[i];
        g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(
            option->action, option->choices ? G_VARIANT_TYPE_STRING : NULL, state_of(option));
        g_object_set_data(G_OBJECT(action), "option", (gpointer)option);
        g_signal_connect(action, "change-state", G_CALLBACK(change_setting), NULL);
        g_signal_connect_object(settings_get(), "changed", G_CALLBACK(follow_setting), action,
                                G_CONNECT_SWAPPED);
        g_action_map_add_action(actions, G_ACTION(action));
    }
}
