#include "plugin/games/minefield/practice/practice-window.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/games/minefield/practice/practice.h"
#include "plugin/games/minefield/practice/statistics-dialog.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/glyph.h"

#define LEVEL_SETTING "minefield/level"
#define COMPUTER_PAUSE_MS 550

struct _PracticeWindow {
    TableWindow parent;
    Practice *practice;
    char *player_name;
    char *problem; /* the last one shown, which a later click must not show again */
};

G_DEFINE_FINAL_TYPE(PracticeWindow, practice_window, TABLE_TYPE_WINDOW)

static GtkWindow *only_window;

static OpponentLevel chosen_level(void)
{
    g_autofree char *name = settings_get_string(LEVEL_SETTING, "");
    OpponentLevel level = OPPONENT_EASY;
    return opponent_level_parse(name, &level, NULL) ? level : OPPONENT_EASY;
}

void practice_window_choose_level(OpponentLevel level)
{
    settings_set_string(LEVEL_SETTING, opponent_level_name(level));
}

static void update_player_name(PracticeWindow *self)
{
    g_autofree char *name = settings_get_player_name();
    g_free(self->player_name);
    self->player_name = g_strdup(*name ? name : C_("name", "Player"));
}

static const char *status_of(const PracticeView *view)
{
    if (view->outcome.ending == ENDING_NONE) {
        return view->field.turn == view->game.me ? _("Your turn.") : _("The computer's turn.");
    }
    if (view->outcome.ending == ENDING_LIMIT) {
        return _("The field became too hard to deal, so the score stands.");
    }
    if (view->outcome.winner == PLAYER_NONE) {
        return _("The game is a draw.");
    }
    return view->outcome.winner == view->game.me ? _("You win!") : _("You lose.");
}

static void name_players(const PracticeWindow *self, const char *names[2])
{
    Player me = practice_view(self->practice)->game.me;
    names[me] = self->player_name;
    names[player_other(me)] = C_("name", "Computer");
}

static void refresh(void *window)
{
    PracticeWindow *self = window;
    const PracticeView *view = practice_view(self->practice);
    gboolean over = view->outcome.ending != ENDING_NONE;
    const char *names[2];
    name_players(self, names);
    Scene scene = scene_of(&view->field, names, over ? &view->last : NULL);
    scene.me = view->game.me;
    scene.can_click = practice_can_click(self->practice);
    scene.pending_cell = view->pending_cell;
    scene.outcome = view->outcome;
    scene.captions[player_other(scene.me)] = narration_level(view->game.level);
    table_window_show(window, &scene, status_of(view));
    game_window_enable_action(window, "resign", practice_is_under_way(self->practice));

    BarContent content = {0};
    if (!over) {
        content.standing[0] = (BarButton){_("_Resign"), "win.resign", FALSE};
    } else {
        content.buttons[1] = (BarButton){_("Re_view"), "win.review", FALSE};
        content.buttons[2] = (BarButton){_("_New Game"), "win.new", TRUE};
    }
    table_window_show_strip(window, &content);
}

static void show_problem(const char *text, void *window)
{
    PracticeWindow *self = window;
    if (g_strcmp0(text, self->problem) != 0) {
        g_free(self->problem);
        self->problem = g_strdup(text);
        game_window_show_problem(window, text);
    }
}

static void on_new_game_answer(DialogAnswer answer, void *window)
{
    PracticeWindow *self = window;
    if (answer == DIALOG_ACCEPT) {
        update_player_name(self);
        practice_start(self->practice, chosen_level());
        table_window_start_over(window);
        refresh(self);
    }
}

static void offer_new_game(PracticeWindow *self, const char *refusal)
{
    DialogQuestion question = {
        .heading = _("Start a new game?"),
        .text = _("The game under way counts as lost."),
        .accept = _("_New Game"),
        .cancel = refusal,
        .destructive = TRUE,
    };
    if (practice_is_under_way(self->practice)) {
        dialog_ask(GTK_WINDOW(self), &question, on_new_game_answer, self);
    } else {
        on_new_game_answer(DIALOG_ACCEPT, self);
    }
}

static void new_game(GSimpleAction *action, GVariant *parameter, void *window)
{
    offer_new_game(window, NULL);
}

static void change_level(GSimpleAction *action, GVariant *value, void *window)
{
    OpponentLevel level = OPPONENT_EASY;
    if (opponent_level_parse(g_variant_get_string(value, NULL), &level, NULL)) {
        g_simple_action_set_state(action, value);
        practice_window_choose_level(level);
        if (level != practice_view(PRACTICE_WINDOW(window)->practice)->game.level) {
            offer_new_game(window, _("_Finish This One First"));
        }
    }
}

static void on_resign_answer(DialogAnswer answer, void *window)
{
    if (answer == DIALOG_ACCEPT) {
        practice_resign(PRACTICE_WINDOW(window)->practice);
    }
}

static void resign(GSimpleAction *action, GVariant *parameter, void *window)
{
    DialogQuestion question = {
        .heading = _("Resign this game?"),
        .accept = _("_Resign"),
        .destructive = TRUE,
    };
    dialog_ask(window, &question, on_resign_answer, window);
}

static void show_statistics(GSimpleAction *action, GVariant *parameter, void *window)
{
    statistics_dialog_present(window);
}

static void choose_cell(TableWindow *window, guint cell)
{
    practice_click(PRACTICE_WINDOW(window)->practice, cell);
}

static Record *to_record(TableWindow *window)
{
    PracticeWindow *self = PRACTICE_WINDOW(window);
    const PracticeView *view = practice_view(self->practice);
    Record *record = practice_game_to_record(&view->game);
    const char *names[2];
    name_players(self, names);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        g_free(record->names[player]);
        record->names[player] = g_strdup(names[player]);
    }
    record->outcome = view->outcome;
    record->date = g_get_real_time() / G_USEC_PER_SEC;
    return record;
}

static void destroy(GtkWidget *widget)
{
    PracticeWindow *self = PRACTICE_WINDOW(widget);
    if (only_window == GTK_WINDOW(widget)) {
        only_window = NULL;
    }
    g_clear_pointer(&self->practice, practice_free);
    g_clear_pointer(&self->player_name, g_free);
    g_clear_pointer(&self->problem, g_free);
    GTK_WIDGET_CLASS(practice_window_parent_class)->destroy(widget);
}

static void practice_window_class_init(PracticeWindowClass *class)
{
    GTK_WIDGET_CLASS(class)->destroy = destroy;
    TABLE_WINDOW_CLASS(class)->choose_cell = choose_cell;
    TABLE_WINDOW_CLASS(class)->to_record = to_record;
}

static void practice_window_init(PracticeWindow *window)
{
}

static GtkWindow *window_new(void)
{
    g_autofree char *level = g_strdup_printf("'%s'", opponent_level_name(chosen_level()));
    const GActionEntry actions[] = {
        {.name = "new", .activate = new_game},
        {.name = "resign", .activate = resign},
        {.name = "statistics", .activate = show_statistics},
        {.name = "level", .parameter_type = "s", .state = level, .change_state = change_level},
    };
    PracticeWindow *self = table_window_new(PRACTICE_TYPE_WINDOW, "minefield");
    GameWindow *window = GAME_WINDOW(self);
    g_action_map_add_action_entries(game_window_get_actions(window), actions, G_N_ELEMENTS(actions),
                                    self);
    gtk_header_bar_pack_start(game_window_get_header_bar(window),
                              glyph_button_new(GLYPH_NEW, _("New game"), "win.new"));
    game_window_set_subtitle(window, _("Practice"));
    update_player_name(self);
    self->practice = practice_new(&(PracticeHooks){refresh, show_problem, self, COMPUTER_PAUSE_MS});
    practice_resume(self->practice, chosen_level());
    return GTK_WINDOW(self);
}

void practice_window_present(void)
{
    if (!only_window) {
        only_window = window_new();
    }
    gtk_window_present(only_window);
}

char *practice_window_describe_unfinished(void)
{
    PracticeGame game = {0};
    Field field;
    g_autoptr(GError) error = NULL;
    if (!practice_store_load(&game, &field, &error)) {
        /* A damaged file has been put aside by now, and nothing else would say so. */
        return error ? g_strdup(error->message) : NULL;
    }
    /* Translators: a level, the player's score and the computer's. */
    return g_strdup_printf(_("Against the computer (%s), %u to %u"), narration_level(game.level),
                           field.score[game.me], field.score[player_other(game.me)]);
}
