#include "plugin/games/minefield/practice/practice.h"

#include <gio/gio.h>

#include "base/settings.h"
#include "plugin/games/minefield/rules/deal.h"
#include "plugin/games/minefield/rules/position.h"

#define LEVEL_SETTING "minefield/level"
#define FIELD_SETTING "minefield/field"

struct Practice {
    PracticeView view;
    PracticeHooks hooks;
    SaveSlot *slot; /* NULL for a game that does not count */
    gboolean player_has_clicked;
    GCancellable *work; /* once it is cancelled, no callback touches the practice */
    guint pause;
};

typedef struct {
    Field field;
    Seed seed;
    Layout layout;
} Deal;

static void carry_on(Practice *practice);

PracticeTerms practice_chosen_terms(void)
{
    static const char *const FIELDS[FIELD_SHAPES + 1] = {"classic", "quick"};
    return (PracticeTerms){
        .level = (OpponentLevel)settings_get_choice(LEVEL_SETTING, opponent_level_names),
        .shape = field_shape_nth((guint)settings_get_choice(FIELD_SETTING, FIELDS)),
    };
}

void practice_choose_level(OpponentLevel level)
{
    settings_set_string(LEVEL_SETTING, opponent_level_name(level));
}

void practice_choose_field(FieldShape shape)
{
    settings_set_string(FIELD_SETTING, field_shape_name(shape));
}

static void report(Practice *practice, GError **error)
{
    if (*error) {
        practice->hooks.problem((*error)->message, practice->hooks.data);
        g_clear_error(error);
    }
}

static void stop_work(Practice *practice)
{
    g_cancellable_cancel(practice->work);
    g_clear_object(&practice->work);
    g_clear_handle_id(&practice->pause, g_source_remove);
    practice->view.pending_cell = FIELD_NO_CELL;
}

static gboolean is_over(const Practice *practice)
{
    return practice->view.outcome.ending != ENDING_NONE;
}

static void finish(Practice *practice, Ending ending, Player winner)
{
    GError *error = NULL;
    stop_work(practice);
    practice->view.outcome = (Outcome){.ending = ending, .winner = winner};
    if (!practice->slot) {
        return;
    }
    practice_store_count(&practice->view.game, winner, &error);
    report(practice, &error);
    practice_store_forget(save_slot_path(practice->slot), &error);
    report(practice, &error);
    if (practice->hooks.ended) {
        practice->hooks.ended(practice->hooks.data);
    }
}

static void deal_in_thread(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    Deal *deal = data;
    g_autoptr(DealTable) table = deal_table_new(&deal->field, DEAL_STATE_LIMIT, NULL);
    if (table) {
        deal_table_draw(table, &deal->seed, &deal->layout);
    }
    g_task_return_boolean(task, table != NULL);
}

static void open_pending_cell(Practice *practice, const Layout *layout)
{
    PracticeView *view = &practice->view;
    practice->player_has_clicked |= view->field.turn == view->game.me;
    view->last = *layout;
    view->game.cells[view->game.clicks++] = (guint8)view->pending_cell;
    field_open(&view->field, (guint)view->pending_cell, layout);
    view->pending_cell = FIELD_NO_CELL;
    if (field_is_finished(&view->field)) {
        finish(practice, ENDING_FIELD, field_leader(&view->field));
    } else if (practice->player_has_clicked && practice->slot) {
        GError *error = NULL;
        practice_store_save(save_slot_path(practice->slot), &view->game, &error);
        report(practice, &error);
    }
}

static void on_dealt(GObject *source, GAsyncResult *result, void *data)
{
    Practice *practice = data;
    g_autoptr(GError) cancelled = NULL;
    if (g_task_propagate_boolean(G_TASK(result), &cancelled)) {
        const Deal *deal = g_task_get_task_data(G_TASK(result));
        open_pending_cell(practice, &deal->layout);
    } else if (cancelled) {
        return;
    } else {
        finish(practice, ENDING_LIMIT, field_leader(&practice->view.field));
    }
    carry_on(practice);
}

static void click(Practice *practice, guint cell)
{
    const PracticeGame *game = &practice->view.game;
    Link a_link = practice_game_link(game, PLAYER_A, game->clicks + 1);
    Link b_link = practice_game_link(game, PLAYER_B, game->clicks + 1);
    Deal *deal = g_new0(Deal, 1);
    deal->field = practice->view.field;
    deal->seed = chain_seed(&game->id, &a_link, &b_link);

    g_autoptr(GTask) task = g_task_new(NULL, practice->work, on_dealt, practice);
    g_task_set_task_data(task, deal, g_free);
    g_task_run_in_thread(task, deal_in_thread);
    practice->view.pending_cell = (int)cell;
    practice->hooks.changed(practice->hooks.data);
}

static void choose(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    const PracticeView *view = data;
    g_autoptr(GRand) rand = g_rand_new_with_seed(g_random_int());
    g_task_return_int(task, opponent_choose(view->game.terms.level, &view->field, rand));
}

static void on_chosen(GObject *source, GAsyncResult *result, void *practice)
{
    int cell = (int)g_task_propagate_int(G_TASK(result), NULL);
    if (cell != FIELD_NO_CELL) {
        click(practice, (guint)cell);
    }
}

static void think(void *data)
{
    Practice *practice = data;
    practice->pause = 0;
    g_autoptr(GTask) task = g_task_new(NULL, practice->work, on_chosen, practice);
    g_task_set_task_data(task, g_memdup2(&practice->view, sizeof practice->view), g_free);
    g_task_run_in_thread(task, choose);
}

static void carry_on(Practice *practice)
{
    if (!is_over(practice) && practice->view.field.turn != practice->view.game.me) {
        practice->pause = g_timeout_add_once(practice->hooks.pause_ms, think, practice);
    }
    practice->hooks.changed(practice->hooks.data);
}

static void take_up(Practice *practice, const PracticeGame *game, const Field *field)
{
    stop_work(practice);
    practice->work = g_cancellable_new();
    practice->view = (PracticeView){.game = *game, .field = *field, .pending_cell = FIELD_NO_CELL};
    /* A game is saved only once the player has clicked. */
    practice->player_has_clicked = game->clicks > 0;
    carry_on(practice);
}

static Player next_side(Practice *practice)
{
    PracticeTallies tallies;
    GError *error = NULL;
    practice_store_load_tallies(&tallies, &error);
    report(practice, &error);
    guint played = 0;
    for (int field = 0; field < FIELD_SHAPES; field++) {
        for (int level = 0; level < OPPONENT_LEVELS; level++) {
            const PracticeTally *tally = &tallies.of[field][level];
            played += tally->won + tally->drawn + tally->lost;
        }
    }
    return played % 2 == 0 ? PLAYER_A : PLAYER_B;
}

static void begin(Practice *practice, const Field *field, OpponentLevel level, Player me)
{
    PracticeGame game = {
        .terms = {level, field->shape},
        .me = me,
        .id = chain_new_id(),
        .secrets = {chain_new_secret(), chain_new_secret()},
    };
    take_up(practice, &game, field);
}

void practice_start(Practice *practice, PracticeTerms terms)
{
    practice_resign(practice);
    Field field;
    field_init(&field, terms.shape);
    begin(practice, &field, terms.level, next_side(practice));
}

void practice_play_on(Practice *practice, const Field *field, OpponentLevel level)
{
    begin(practice, field, level, field->turn);
}

void practice_resume(Practice *practice, SaveSlot *slot, PracticeTerms terms)
{
    PracticeGame game = {0};
    Field field;
    GError *error = NULL;
    practice->slot = slot;
    if (practice_store_load(save_slot_path(slot), &game, &field, &error)) {
        take_up(practice, &game, &field);
    } else {
        report(practice, &error);
        practice_start(practice, terms);
    }
}

Practice *practice_new(const PracticeHooks *hooks)
{
    Practice *practice = g_new0(Practice, 1);
    practice->hooks = *hooks;
    return practice;
}

void practice_free(Practice *practice)
{
    stop_work(practice);
    g_clear_pointer(&practice->slot, save_slot_release);
    g_free(practice);
}

const PracticeView *practice_view(const Practice *practice)
{
    return &practice->view;
}

const char *practice_get_path(const Practice *practice)
{
    return practice->slot ? save_slot_path(practice->slot) : NULL;
}

gboolean practice_can_click(const Practice *practice)
{
    const PracticeView *view = &practice->view;
    return !is_over(practice) && view->field.turn == view->game.me &&
           view->pending_cell == FIELD_NO_CELL;
}

gboolean practice_is_under_way(const Practice *practice)
{
    return practice->player_has_clicked && !is_over(practice);
}

void practice_click(Practice *practice, guint cell)
{
    if (practice_can_click(practice) && field_can_open(&practice->view.field, cell)) {
        click(practice, cell);
    }
}

void practice_resign(Practice *practice)
{
    if (!practice_is_under_way(practice)) {
        return;
    }
    /* A resumed game has drawn no layout yet, and the unfound mines are to be shown. */
    g_autoptr(Record) record = practice_game_to_record(&practice->view.game);
    GArray *fields = minefield_replay(record, &practice->view.last, NULL);
    g_clear_pointer(&fields, g_array_unref);
    finish(practice, ENDING_RESIGN, player_other(practice->view.game.me));
    practice->hooks.changed(practice->hooks.data);
}
