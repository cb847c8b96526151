#include "plugin/games/mastermind/ui/window.h"

#include <glib/gi18n-lib.h>

#include "base/save-slot.h"
#include "base/settings.h"
#include "base/solo/autosave.h"
#include "plugin/games/mastermind/files/files.h"
#include "plugin/games/mastermind/files/results.h"
#include "plugin/games/mastermind/files/save.h"
#include "plugin/games/mastermind/files/tries.h"
#include "plugin/games/mastermind/rules/hint.h"
#include "plugin/games/mastermind/ui/dialogs.h"
#include "plugin/games/mastermind/ui/narration.h"
#include "plugin/games/mastermind/ui/options.h"
#include "plugin/games/mastermind/ui/palette.h"
#include "plugin/games/mastermind/ui/review.h"
#include "plugin/shell/app/share-dialog.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/sound.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/glyph.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

/* The board is this many times as high as the tray, so that both grow with the window. */
#define LEAST_TRAY_WIDTH 300
#define BOARD_SHARE 6

struct _MastermindWindow {
    GameWindow parent;
    Mastermind game;
    gboolean first_try; /* once it has ended */
    gboolean chosen;    /* loaded or shared, and so worth keeping before its first peg */
    Mastermind offered; /* while the player is being asked */
    gboolean offered_is_chosen;
    MastermindOptions options;
    MastermindBoard *board;
    GtkWidget *tray;
    GtkWidget *controls, *afterwards; /* under the board, while it is played and then */
    GCancellable *thinking;           /* while a hint is on its way */
    gboolean showing_hint;
    const char *notice; /* takes the status line until the next move */
    Autosave autosave;
    gboolean autosave_failed;
};

G_DEFINE_FINAL_TYPE(MastermindWindow, mastermind_window, GAME_TYPE_WINDOW)

static gboolean is_playing(MastermindWindow *self)
{
    return mastermind_state(&self->game) == MASTERMIND_PLAYING;
}

static gboolean write_autosave(MastermindWindow *self, GError **error)
{
    autosave_cancel(&self->autosave);
    gboolean keep = mastermind_is_under_way(&self->game) || (self->chosen && is_playing(self));
    return files_autosave(autosave_path(&self->autosave), keep ? &self->game : NULL, error) &&
           tries_note(&self->game, NULL, error);
}

static void autosave(void *data)
{
    MastermindWindow *self = data;
    g_autoptr(GError) error = NULL;
    /* A full disk is reported once, not for every peg. */
    if (!write_autosave(self, &error) && !self->autosave_failed)
        game_window_report(GAME_WINDOW(self), error);
    self->autosave_failed = error != NULL;
}

/* The column whose answer rules out the current guess, or -1. */
static int find_contradiction(MastermindWindow *self)
{
    if (mastermind_pegs_set(&self->game) < CODE_PEGS)
        return -1;
    return mastermind_contradiction(&self->game, code_from_pegs(self->game.draft));
}

static int column_to_warn_of(MastermindWindow *self)
{
    return self->options.warn && !self->showing_hint ? find_contradiction(self) : -1;
}

static char *describe_status(MastermindWindow *self)
{
    if (self->notice)
        return g_strdup(self->notice);
    if (!is_playing(self))
        return mastermind_narration_result(&self->game);
    if (self->thinking)
        return g_strdup(_("Looking for a hint…"));
    if (self->showing_hint) {
        return g_strdup(find_contradiction(self) < 0
                            ? _("Hint: this could be the secret.")
                            : _("Hint: not the secret, but a good way to narrow it down."));
    }
    int contradicted = column_to_warn_of(self);
    if (contradicted >= 0)
        return g_strdup_printf(_("This contradicts the answer to guess %d."), contradicted + 1);
    if (!self->options.count_codes)
        return mastermind_narration_progress(&self->game);
    g_autoptr(GArray) codes = mastermind_fitting_codes(&self->game);
    return g_strdup_printf(ngettext("%u code still fits.", "%u codes still fit.", codes->len),
                           codes->len);
}

static void refresh(MastermindWindow *self)
{
    GameWindow *window = GAME_WINDOW(self);
    /* Before the first answer they tell nothing; after it, even a missing warning does. */
    gboolean aided = self->options.count_codes || self->options.warn;
    if (aided && is_playing(self) && self->game.guess_count > 0 && !self->game.helped) {
        self->game.helped = TRUE;
        autosave_soon(&self->autosave);
    }
    g_autofree char *title = mastermind_narration_title(&self->game);
    game_window_set_subtitle(window, title);
    g_autofree char *status = describe_status(self);
    game_window_set_status(window, status);
    game_window_enable_action(window, "evaluate", mastermind_pegs_set(&self->game) == CODE_PEGS);
    game_window_enable_action(window, "hint", is_playing(self));
    game_window_enable_action(window, "give-up", is_playing(self));
    game_window_enable_action(window, "review", !is_playing(self) && self->game.guess_count > 0);
    game_window_enable_action(window, "share-result", !is_playing(self));
    gtk_widget_set_visible(self->controls, is_playing(self));
    gtk_widget_set_visible(self->afterwards, !is_playing(self));
    mastermind_board_update(self->board, self->options.style, column_to_warn_of(self));
}

/* Speaks the status line, after `first` unless that is NULL. */
static void say_status(MastermindWindow *self, const char *first)
{
    g_autofree char *status = describe_status(self);
    g_autofree char *both = first ? g_strjoin(" ", first, status, NULL) : NULL;
    announce(GTK_WIDGET(self), both ? both : status);
}

static void drop_advice(MastermindWindow *self)
{
    g_cancellable_cancel(self->thinking);
    g_clear_object(&self->thinking);
    self->showing_hint = FALSE;
    self->notice = NULL;
}

static void give_notice(MastermindWindow *self, const char *notice)
{
    self->notice = notice;
    refresh(self);
    say_status(self, NULL);
}

static void draft_edited(MastermindWindow *self)
{
    drop_advice(self);
    autosave_soon(&self->autosave);
    refresh(self);
    if (column_to_warn_of(self) >= 0)
        say_status(self, NULL);
}

static void change_to_offered(DialogAnswer answer, void *data)
{
    MastermindWindow *self = data;
    if (answer != DIALOG_ACCEPT)
        return;
    drop_advice(self);
    tries_note(&self->game, NULL, NULL);
    self->game = self->offered;
    self->chosen = self->offered_is_chosen;
    tries_note(&self->game, &self->first_try, NULL);
    game_window_show_problem(GAME_WINDOW(self), NULL);
    mastermind_board_next_column(self->board, FALSE);
    refresh(self);
    autosave(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->board));
    say_status(self, NULL);
}

static void offer(MastermindWindow *self, const Mastermind *game, gboolean chosen)
{
    self->offered = *game;
    self->offered_is_chosen = chosen;
    g_autofree char *today = daily_today();
    /* Today's game comes back with its guesses. */
    gboolean is_kept = self->game.guess_count > 0 && g_str_equal(self->game.day, today);
    if (!mastermind_is_under_way(&self->game) || is_kept || mastermind_equal(game, &self->game)) {
        change_to_offered(DIALOG_ACCEPT, self);
        return;
    }
    DialogQuestion question = {
        .heading = chosen ? _("Change to the other game?") : _("Start a new game?"),
        .text = _("The game under way will be lost, unless you have saved it."),
        .accept = chosen ? _("C_hange Game") : _("_New Game"),
        .cancel = _("_Keep Playing"),
        .destructive = TRUE,
    };
    dialog_ask(GTK_WINDOW(self), &question, change_to_offered, self);
}

void mastermind_window_offer(MastermindWindow *window, const Mastermind *game)
{
    offer(window, game, TRUE);
}

void mastermind_window_load(const char *path, void *window)
{
    Mastermind game;
    g_autoptr(GError) error = NULL;
    if (files_load_game(path, &game, &error))
        mastermind_window_offer(window, &game);
    else
        game_window_report(GAME_WINDOW(window), error);
}

void mastermind_window_save(const char *path, void *window)
{
    g_autoptr(GError) error = NULL;
    if (files_save_game(path, &MASTERMIND_WINDOW(window)->game, &error))
        give_notice(window, _("The game is saved."));
    else
        game_window_report(GAME_WINDOW(window), error);
}

static Mastermind random_game(MastermindLevel level)
{
    g_autoptr(GRand) random = g_rand_new();
    return mastermind_start(mastermind_random_setup(level, random));
}

static void start_again(MastermindWindow *self)
{
    Mastermind game = random_game(self->options.level);
    offer(self, &game, FALSE);
}

/* Takes over the slot, and leaves the game on show in its own. */
static void change_slot(MastermindWindow *self, SaveSlot *slot, const Mastermind *game)
{
    gboolean kept = mastermind_is_under_way(&self->game);
    autosave(self);
    autosave_set_slot(&self->autosave, slot);
    self->offered = *game;
    self->offered_is_chosen = TRUE;
    change_to_offered(DIALOG_ACCEPT, self);
    if (kept && gtk_widget_get_mapped(GTK_WIDGET(self)))
        give_notice(self, _("Your other game is kept under All Games."));
}

void mastermind_window_resume(MastermindWindow *window, const char *path)
{
    if (g_str_equal(path, autosave_path(&window->autosave)))
        return;
    g_autoptr(SaveSlot) slot = game_window_claim_slot(GAME_WINDOW(window), path);
    g_autoptr(GError) error = NULL;
    Mastermind game;
    if (slot && files_load_autosave(path, &game, &error))
        change_slot(window, g_steal_pointer(&slot), &game);
    else
        game_window_report(GAME_WINDOW(window), error);
}

void mastermind_window_play_daily(MastermindWindow *window)
{
    g_autofree char *today = daily_today();
    if (g_str_equal(window->game.day, today))
        return;
    g_auto(GStrv) paths = save_slot_list(FILES_AUTOSAVES);
    Mastermind game;
    for (char **path = paths; *path; path++) {
        if (files_peek_autosave(*path, &game) && g_str_equal(game.day, today)) {
            mastermind_window_resume(window, *path);
            return;
        }
    }
    game = save_game_of_day(today);
    if (!mastermind_results_find_day(today, &game))
        tries_restore(&game);
    change_slot(window, save_slot_claim_empty(FILES_AUTOSAVES), &game);
}

static void finish(MastermindWindow *self)
{
    g_autoptr(GError) error = NULL;
    if (!files_record_result(&self->game, &self->first_try, &error))
        game_window_report(GAME_WINDOW(self), error);
    g_clear_error(&error);
    if (!mastermind_results_add(&self->game, self->first_try, &error))
        game_window_report(GAME_WINDOW(self), error);
    sound_play(mastermind_state(&self->game) == MASTERMIND_WON ? SOUND_WIN : SOUND_LOSE);
}

static void show_move(MastermindWindow *self)
{
    drop_advice(self);
    gtk_widget_grab_focus(GTK_WIDGET(self->board));
    mastermind_board_next_column(self->board, TRUE);
    refresh(self);
    g_autofree char *evaluation = mastermind_narration_evaluation(&self->game, self->options.style);
    say_status(self, evaluation);
    if (is_playing(self))
        sound_play(SOUND_MOVE);
    else
        finish(self);
    autosave(self);
}

static void evaluate(MastermindWindow *self)
{
    if (mastermind_evaluate(&self->game))
        show_move(self);
}

static void give_up(DialogAnswer answer, void *data)
{
    MastermindWindow *self = data;
    if (answer == DIALOG_ACCEPT && mastermind_give_up(&self->game))
        show_move(self);
}

static void ask_to_give_up(MastermindWindow *self)
{
    DialogQuestion question = {
        .heading = _("Give up, and see the secret?"),
        .text = _("The game counts as lost."),
        .accept = _("_Give Up"),
        .cancel = _("_Keep Playing"),
        .destructive = TRUE,
    };
    dialog_ask(GTK_WINDOW(self), &question, give_up, self);
}

static void show_review(MastermindWindow *self)
{
    dialogs_present(mastermind_review_new(&self->game, self->options.style), GAME_WINDOW(self));
}

static void share_result(MastermindWindow *self)
{
    g_autofree char *text = mastermind_narration_to_share(&self->game, self->first_try);
    dialogs_present(share_dialog_new(text), GAME_WINDOW(self));
}

static void ask_to_save(MastermindWindow *self)
{
    dialogs_show_save(GAME_WINDOW(self), mastermind_window_save);
}

static void ask_to_load(MastermindWindow *self)
{
    dialogs_show_load(GAME_WINDOW(self), mastermind_window_load);
}

/* A game that a friend has is kept from now on, even if no peg is set yet. */
static void share_game(MastermindWindow *self)
{
    self->chosen = TRUE;
    autosave_soon(&self->autosave);
    dialogs_show_share(GAME_WINDOW(self), self->game.setup);
}

static void offer_friends_game(const Mastermind *game, void *window)
{
    mastermind_window_offer(window, game);
}

static void ask_for_friends_game(MastermindWindow *self)
{
    dialogs_show_friends_game(GAME_WINDOW(self), offer_friends_game);
}

static void show_statistics(MastermindWindow *self)
{
    dialogs_show_statistics(GAME_WINDOW(self));
}

static void think(GTask *task, gpointer source, gpointer game, GCancellable *cancellable)
{
    g_task_return_int(task, hint_for(game));
}

static void hint_found(GObject *source, GAsyncResult *result, gpointer data)
{
    gssize hint = g_task_propagate_int(G_TASK(result), NULL);
    if (hint < 0)
        return;
    MastermindWindow *self = data;
    drop_advice(self);
    mastermind_set_draft(&self->game, (Code)hint);
    self->game.helped = TRUE;
    self->showing_hint = TRUE;
    gtk_widget_grab_focus(GTK_WIDGET(self->board));
    mastermind_board_next_column(self->board, FALSE);
    refresh(self);
    autosave(self);
    g_autofree char *pegs = mastermind_narration_code((Code)hint, self->options.style);
    g_autofree char *sentence = g_strconcat(pegs, ".", NULL);
    say_status(self, sentence);
}

static void ask_for_hint(MastermindWindow *self)
{
    if (self->thinking)
        return;
    drop_advice(self);
    self->thinking = g_cancellable_new();
    /* The task does not hold the window, or the thread might be the one to free it. Closing the
     * window cancels the task instead. */
    g_autoptr(GTask) task = g_task_new(NULL, self->thinking, hint_found, self);
    g_task_set_task_data(task, g_memdup2(&self->game, sizeof self->game), g_free);
    g_task_run_in_thread(task, think);
    refresh(self);
}

static void toggle_hold(MastermindWindow *self)
{
    mastermind_board_toggle_hold(self->board);
}

static void apply_options(MastermindWindow *self)
{
    MastermindOptions before = self->options;
    self->options = mastermind_options_get();
    if (self->options.count_codes != before.count_codes || self->options.warn != before.warn)
        self->notice = NULL;
    dialog_set_modal_for(GTK_WINDOW(self), self->options.modal_dialogs);
    refresh(self);
    palette_tray_restyle(self->tray);
    if (self->options.level == before.level)
        return;
    if (is_playing(self) && !self->chosen && !mastermind_is_under_way(&self->game))
        start_again(self);
    else
        give_notice(self, _("The level applies from the next game."));
}

static void add_actions(MastermindWindow *self)
{
    static const struct {
        const char *name;
        void (*run)(MastermindWindow *self);
    } commands[] = {
        {"new", start_again},
        {"daily", mastermind_window_play_daily},
        {"evaluate", evaluate},
        {"give-up", ask_to_give_up},
        {"review", show_review},
        {"share-result", share_result},
        {"hint", ask_for_hint},
        {"hold", toggle_hold},
        {"save", ask_to_save},
        {"load", ask_to_load},
        {"share", share_game},
        {"friend", ask_for_friends_game},
        {"statistics", show_statistics},
    };
    GActionMap *actions = game_window_get_actions(GAME_WINDOW(self));
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
        g_signal_connect_swapped(action, "activate", G_CALLBACK(commands[i].run), self);
        g_action_map_add_action(actions, G_ACTION(action));
    }
    mastermind_options_add_actions(actions);
}

static void add_widgets(MastermindWindow *self)
{
    GtkHeaderBar *header = game_window_get_header_bar(GAME_WINDOW(self));
    gtk_header_bar_pack_start(header, widgets_new_board_button(C_("game", "_New"), "win.new"));
    gtk_header_bar_pack_start(header, glyph_button_new(GLYPH_HINT, _("Hint"), "win.hint"));

    self->board = mastermind_board_new(&self->game, &palette_chooser);
    g_signal_connect_swapped(self->board, "edited", G_CALLBACK(draft_edited), self);
    self->tray = palette_tray_new(self->board);
    gtk_widget_set_size_request(self->tray, LEAST_TRAY_WIDTH, -1);
    self->controls = screen_row_new(8);
    gtk_container_add(GTK_CONTAINER(self->controls), self->tray);
    gtk_container_add(GTK_CONTAINER(self->controls),
                      widgets_suggested(widgets_new_board_button(_("_Evaluate"), "win.evaluate")));
    /* In the middle, so that a second click on Evaluate starts nothing. */
    self->afterwards = g_object_new(GTK_TYPE_BOX, "spacing", 8, "hexpand", TRUE, "halign",
                                    GTK_ALIGN_CENTER, "no-show-all", TRUE, NULL);
    gtk_container_add(
        GTK_CONTAINER(self->afterwards),
        widgets_suggested(widgets_new_board_button(C_("Mastermind", "_Play Again"), "win.new")));
    gtk_container_add(GTK_CONTAINER(self->afterwards),
                      widgets_new_board_button(_("Re_view"), "win.review"));
    gtk_container_add(GTK_CONTAINER(self->afterwards),
                      widgets_new_board_button(_("_Share…"), "win.share-result"));
    GtkContainer *controls = g_object_new(GTK_TYPE_BOX, "margin-start", 8, "margin-end", 8, NULL);
    gtk_container_add(controls, self->controls);
    gtk_container_add(controls, self->afterwards);

    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-homogeneous", TRUE, "margin-bottom", 3, NULL);
    gtk_grid_attach(grid, GTK_WIDGET(self->board), 0, 0, 1, BOARD_SHARE);
    gtk_grid_attach(grid, GTK_WIDGET(controls), 0, BOARD_SHARE, 1, 1);
    game_window_set_content(GAME_WINDOW(self), GTK_WIDGET(grid));
    gtk_widget_grab_focus(GTK_WIDGET(self->board));
}

MastermindWindow *mastermind_window_new(const Game *descriptor)
{
    MastermindWindow *self = g_object_new(MASTERMIND_TYPE_WINDOW, "game", descriptor, NULL);
    self->options = mastermind_options_get();
    self->autosave = (Autosave){.save = autosave, .data = self};
    g_autoptr(GError) error = NULL;
    autosave_set_slot(&self->autosave, save_slot_claim_latest(FILES_AUTOSAVES));
    self->chosen = files_load_autosave(autosave_path(&self->autosave), &self->game, &error);
    if (error)
        autosave_set_slot(&self->autosave, save_slot_claim_empty(FILES_AUTOSAVES));
    if (!self->chosen)
        self->game = random_game(self->options.level);
    add_actions(self);
    add_widgets(self);
    game_window_remember_size(GAME_WINDOW(self), "mastermind", 680, 460);
    apply_options(self);
    g_signal_connect_object(settings_get(), "changed", G_CALLBACK(apply_options), self,
                            G_CONNECT_SWAPPED);
    game_window_report(GAME_WINDOW(self), error);
    return self;
}

static gboolean key_pressed(GtkWidget *widget, GdkEventKey *event)
{
    return GTK_WIDGET_CLASS(mastermind_window_parent_class)->key_press_event(widget, event) ||
           mastermind_board_type_key(MASTERMIND_WINDOW(widget)->board, event);
}

static void dispose(GObject *object)
{
    MastermindWindow *self = MASTERMIND_WINDOW(object);
    if (self->board) {
        g_signal_handlers_disconnect_by_data(settings_get(), self);
        drop_advice(self);
        g_autoptr(GError) error = NULL;
        if (autosave_cancel(&self->autosave) && !write_autosave(self, &error))
            g_printerr("%s\n", error->message);
        autosave_set_slot(&self->autosave, NULL);
        self->board = NULL;
    }
    G_OBJECT_CLASS(mastermind_window_parent_class)->dispose(object);
}

static void mastermind_window_class_init(MastermindWindowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->key_press_event = key_pressed;
}

static void mastermind_window_init(MastermindWindow *self)
{
}
