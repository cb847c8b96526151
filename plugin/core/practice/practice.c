#include "plugin/core/practice/practice.h"

#include <glib/gi18n-lib.h>

#include "base/settings.h"
#include "base/solo/autosave.h"
#include "plugin/core/seats/computer/computer-seat.h"
#include "plugin/core/seats/window/window-seat.h"

struct Practice {
    PracticeView view;
    PracticeHooks hooks;
    Autosave autosave; /* with no slot for games that do not count */
    Match *match;
};

/* Settings keep the list, so it lasts as long as the process. */
static const char *const *variant_names(const Rules *rules)
{
    static GData *lists;
    const char **names = g_datalist_get_data(&lists, rules->id);
    if (names)
        return names;
    names = g_new0(const char *, rules->variant_count + 1);
    for (guint variant = 0; variant < rules->variant_count; variant++)
        names[variant] = rules->variants[variant].name;
    g_datalist_set_data(&lists, rules->id, names);
    return names;
}

PracticeTerms practice_chosen_terms(const Rules *rules)
{
    return (PracticeTerms){
        .rules = rules,
        .variant = (guint)settings_get_choice(practice_name(rules, "/field"), variant_names(rules)),
        .level = (OpponentLevel)settings_get_choice(practice_name(rules, "/level"),
                                                    opponent_level_names),
    };
}

void practice_choose_level(const Rules *rules, OpponentLevel level)
{
    settings_set_string(practice_name(rules, "/level"), opponent_level_name(level));
}

void practice_choose_variant(const Rules *rules, guint variant)
{
    settings_set_string(practice_name(rules, "/field"), rules->variants[variant].name);
}

static PracticeView view_of(const Duel *duel, OpponentLevel level)
{
    const Position *position = duel_position(duel);
    return (PracticeView){
        .terms = {position->rules, position->variant, level},
        .me = duel_state(duel)->me,
        .position = *position,
        .pending_move = duel_pending_move(duel),
        .outcome = duel_is_finished(duel) ? duel_outcome(duel) : (Outcome){.winner = PLAYER_NONE},
    };
}

gboolean practice_peek(const char *path, const Rules *rules, PracticeView *view)
{
    OpponentLevel level = OPPONENT_EASY;
    g_autoptr(Duel) duel = practice_store_peek(path, rules, &level);
    if (duel)
        *view = view_of(duel, level);
    return duel != NULL;
}

static void report(Practice *practice, GError **error)
{
    if (*error)
        practice->hooks.problem((*error)->message, practice->hooks.data);
    g_clear_error(error);
}

static gboolean is_over(const Practice *practice)
{
    return practice->view.outcome.ending != ENDING_NONE;
}

static void save(void *data)
{
    Practice *practice = data;
    GError *error = NULL;
    practice_store_save(practice_get_path(practice), match_duel(practice->match),
                        practice->view.terms.level, &error);
    report(practice, &error);
}

static void save_if_due(Practice *practice)
{
    if (autosave_cancel(&practice->autosave))
        save(practice);
}

static void count(Practice *practice)
{
    const PracticeView *view = &practice->view;
    GError *error = NULL;
    autosave_cancel(&practice->autosave);
    practice_store_count(view->terms, view->me, view->outcome.winner, &error);
    report(practice, &error);
    practice_store_forget(practice_get_path(practice), &error);
    report(practice, &error);
    if (practice->hooks.ended)
        practice->hooks.ended(practice->hooks.data);
}

static void on_changed(Match *match, Practice *practice)
{
    gboolean was_over = is_over(practice);
    guint moves = practice->view.position.moves;
    practice->view = view_of(match_duel(match), practice->view.terms.level);
    gboolean counts = practice_get_path(practice) != NULL;
    if (counts && is_over(practice) && !was_over)
        count(practice);
    else if (counts && practice_is_under_way(practice) && practice->view.position.moves != moves)
        autosave_soon(&practice->autosave);
    /* The computer's moves are saved as a run, which ends here. */
    if (practice_can_move(practice))
        save_if_due(practice);
    practice->hooks.changed(practice->hooks.data);
}

static void drop_match(Practice *practice)
{
    if (!practice->match)
        return;
    save_if_due(practice);
    g_signal_handlers_disconnect_by_data(practice->match, practice);
    match_detach(practice->match);
    g_clear_object(&practice->match);
}

/* Takes `duel` over. */
static void take_up(Practice *practice, Duel *duel, OpponentLevel level)
{
    drop_match(practice);
    practice->view = view_of(duel, level);
    practice->match = match_new(NULL, NULL, duel, match_file_new(NULL, "", FALSE, duel));
    window_seat_take(practice->match);
    computer_seat_take(practice->match, SEAT_PEER,
                       &(ComputerManner){level, practice->hooks.pause_ms});
    g_signal_connect(practice->match, "changed", G_CALLBACK(on_changed), practice);
    match_pump(practice->match);
}

static Player next_side(Practice *practice, const Rules *rules)
{
    PracticeTallies tallies;
    GError *error = NULL;
    practice_store_load_tallies(rules, &tallies, &error);
    report(practice, &error);
    guint played = 0;
    for (guint variant = 0; variant < PRACTICE_MAX_VARIANTS; variant++) {
        for (OpponentLevel level = 0; level < OPPONENT_LEVELS; level++) {
            const PracticeTally *tally = &tallies.of[variant][level];
            played += tally->won + tally->drawn + tally->lost;
        }
    }
    return played % 2 == 0 ? PLAYER_A : PLAYER_B;
}

void practice_start(Practice *practice, PracticeTerms terms)
{
    practice_resign(practice);
    take_up(practice, practice_duel_new(terms, next_side(practice, terms.rules)), terms.level);
}

void practice_play_on(Practice *practice, const Position *position, OpponentLevel level)
{
    g_return_if_fail(!practice_get_path(practice));
    PracticeTerms terms = {position->rules, position->variant, level};
    Duel *duel = practice_duel_new(terms, position->standing.turn);
    duel_start_from(duel, position);
    take_up(practice, duel, level);
}

void practice_resume(Practice *practice, SaveSlot *slot, PracticeTerms terms)
{
    drop_match(practice);
    autosave_set_slot(&practice->autosave, slot);
    OpponentLevel level = terms.level;
    GError *error = NULL;
    Duel *duel = practice_store_load(save_slot_path(slot), terms.rules, &level, &error);
    report(practice, &error);
    if (duel)
        take_up(practice, duel, level);
    else
        practice_start(practice, terms);
}

Practice *practice_new(const PracticeHooks *hooks)
{
    Practice *practice = g_new0(Practice, 1);
    practice->hooks = *hooks;
    practice->autosave = (Autosave){.save = save, .data = practice};
    return practice;
}

void practice_free(Practice *practice)
{
    drop_match(practice);
    autosave_set_slot(&practice->autosave, NULL);
    g_free(practice);
}

const PracticeView *practice_view(const Practice *practice)
{
    return &practice->view;
}

const char *practice_status(const Practice *practice)
{
    const PracticeView *view = &practice->view;
    gboolean is_waiting = !is_over(practice) && view->position.standing.turn != view->me;
    return is_waiting ? _("The computer's turn.") : match_view(practice->match)->status;
}

const Playthrough *practice_game(const Practice *practice)
{
    return duel_game(match_duel(practice->match));
}

Record *practice_to_record(const Practice *practice)
{
    return match_to_record(practice->match);
}

const char *practice_get_path(const Practice *practice)
{
    return autosave_path(&practice->autosave);
}

gboolean practice_can_move(const Practice *practice)
{
    return match_view(practice->match)->can_move;
}

gboolean practice_is_under_way(const Practice *practice)
{
    if (!practice->match || is_over(practice))
        return FALSE;
    const Playthrough *game = practice_game(practice);
    for (guint i = 0; i < game->position.moves; i++) {
        if (game->movers[i] == practice->view.me)
            return TRUE;
    }
    return FALSE;
}

void practice_move(Practice *practice, guint move)
{
    match_move(practice->match, move);
}

void practice_resign(Practice *practice)
{
    if (!practice_is_under_way(practice))
        return;
    /* The match would give no result before its last deal, and the next game does not wait. */
    practice_duel_catch_up(match_get_seat(practice->match, SEAT_OWN)->duel);
    match_resign(practice->match);
}
