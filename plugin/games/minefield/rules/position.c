#include "plugin/games/minefield/rules/position.h"

#include "plugin/games/minefield/rules/deal.h"

static MinefieldState *state_of(Position *position)
{
    return (MinefieldState *)position->state.bytes;
}

void minefield_start(Position *position)
{
    const FieldShape *shape = position_variant(position)->parameters;
    field_init(&state_of(position)->field, *shape);
}

GameStanding minefield_standing(const Position *position)
{
    const Field *field = position_field(position);
    return (GameStanding){.turn = field->turn,
                          .is_over = field_is_finished(field),
                          .leader = field_leader(field),
                          .score = {field->score[PLAYER_A], field->score[PLAYER_B]}};
}

void minefield_set_field(Position *position, const Field *field)
{
    state_of(position)->field = *field;
    position->moves = field->clicks;
    position->last_move = field->last_cell;
    position->last_by = field->last_by;
    position->standing = minefield_standing(position);
}

gboolean minefield_is_legal(const Position *position, Move move)
{
    return field_can_open(position_field(position), move);
}

void *minefield_prepare(const Position *position, gsize work_limit)
{
    return deal_table_new(position_field(position), work_limit ? work_limit : DEAL_STATE_LIMIT,
                          NULL);
}

void minefield_apply(Position *position, Move move, const void *table, const Seed *seed)
{
    MinefieldState *state = state_of(position);
    deal_table_draw(table, seed, &state->last_layout);
    field_open(&state->field, move, &state->last_layout);
}

GArray *minefield_replay(const Record *record, Layout *last, GError **error)
{
    g_autoptr(GArray) positions = record_replay(record, error);
    if (!positions)
        return NULL;
    GArray *fields = g_array_sized_new(FALSE, FALSE, sizeof(Field), positions->len);
    for (guint i = 0; i < positions->len; i++)
        g_array_append_vals(fields, position_field(&g_array_index(positions, Position, i)), 1);
    if (last)
        *last = minefield_state(&g_array_index(positions, Position, record->count))->last_layout;
    return fields;
}
