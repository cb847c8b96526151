/* MineField inside a Position. */
#pragma once

#include "plugin/games/minefield/rules/field.h"
#include "protocol/game/record.h"

enum {
    MINEFIELD_CLASSIC,
    MINEFIELD_QUICK,
};

extern const Rules minefield_rules;

typedef struct {
    Field field;
    Layout last_layout; /* all clear before the first click */
} MinefieldState;
G_STATIC_ASSERT(sizeof(MinefieldState) <= POSITION_STATE_BYTES);

static inline const MinefieldState *minefield_state(const Position *position)
{
    return (const MinefieldState *)position->state.bytes;
}

static inline const Field *position_field(const Position *position)
{
    return &minefield_state(position)->field;
}

static inline guint field_shape_variant(FieldShape shape)
{
    return field_shape_equal(shape, FIELD_QUICK) ? MINEFIELD_QUICK : MINEFIELD_CLASSIC;
}

/* `position` has been started on a field of that shape. */
void minefield_set_field(Position *position, const Field *field);

/* These are the hooks of minefield_rules. */
void minefield_start(Position *position);
GameStanding minefield_standing(const Position *position);
gboolean minefield_is_legal(const Position *position, Move move);
void *minefield_prepare(const Position *position, gsize work_limit);
void minefield_apply(Position *position, Move move, const void *table, const Seed *seed);

/* As record_replay(), but an array of Field. `last` may be NULL; it gets the last layout drawn. */
GArray *minefield_replay(const Record *record, Layout *last, GError **error);
