/* MineField's table: its rules, its words and its computer player. */
#include <glib/gi18n-lib.h>

#include "plugin/games/minefield/engine/opponent.h"
#include "plugin/games/minefield/rules/deal.h"
#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/rules/words.h"

#define ENDGAME_MINES 10

static const Variant variants[] = {
    [MINEFIELD_CLASSIC] = {.name = "classic",
                           .title = NC_("field", "Classic"),
                           .description = N_("Classic field"),
                           .play_word = NC_("guest types", "play classic"),
                           .move_limit = 16 * 16,
                           .parameters = &FIELD_CLASSIC},
    [MINEFIELD_QUICK] = {.name = "quick",
                         .title = NC_("field", "Quick"),
                         .description = N_("Quick field"),
                         .play_word = NC_("guest types", "play quick"),
                         .move_limit = 10 * 10,
                         .parameters = &FIELD_QUICK},
};

static Move choose(const Position *position, OpponentLevel level, GRand *rand)
{
    return (Move)opponent_choose(level, position_field(position), rand);
}

static gboolean takes_draw(const Position *position)
{
    const Field *field = position_field(position);
    int lead = field->score[field->turn] - field->score[player_other(field->turn)];
    return lead < 0 || (lead == 0 && field_mines_left(field) <= ENDGAME_MINES);
}

const Rules minefield_rules = {
    .id = "minefield",
    .title = N_("MineField"),
    .practice_name = "minefield",
    .pitch = N_("MineField, a Minesweeper duel"),
    .play_word = NC_("guest types", "play minefield"),
    .move_hint = N_("send a cell, such as C7"),
    .move_help = N_("Send a cell, such as C7, or several: C7 D8."),
    .variants = variants,
    .variant_count = G_N_ELEMENTS(variants),
    .small_variant = MINEFIELD_QUICK,
    .move_size = 1,
    .has_points = TRUE,
    .has_unique_moves = TRUE,
    .start = minefield_start,
    .standing = minefield_standing,
    .is_legal = minefield_is_legal,
    .prepare = minefield_prepare,
    .free_prepared = (GDestroyNotify)deal_table_free,
    .apply = minefield_apply,
    .read_move = minefield_read_move,
    .describe = minefield_describe,
    .explain = minefield_explain,
    .choose = choose,
    .takes_draw = takes_draw,
};
