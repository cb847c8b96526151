/* Counts the layouts that fit a field, and draws one of them. See docs/reference/dealing.md. */
#pragma once

#include "plugin/games/minefield/rules/field.h"
#include "protocol/game/chain.h"

#define DEAL_ERROR deal_error_quark()
GQuark deal_error_quark(void);

typedef enum {
    DEAL_ERROR_TOO_COMPLEX, /* more reachable states than the limit */
    DEAL_ERROR_IMPOSSIBLE,  /* no layout fits */
} DealError;

/* Part of the protocol: the same on every machine. */
extern const gsize DEAL_STATE_LIMIT;

/* Depends on neither the cell nor the seed, so it can be made while the player thinks.
 * It never changes once made, and any thread may make or read one. */
typedef struct DealTable DealTable;

DealTable *deal_table_new(const Field *field, gsize state_limit, GError **error);
void deal_table_free(DealTable *table);
/* The layout at index `seed mod N` among the N that fit. */
void deal_table_draw(const DealTable *table, const Seed *seed, Layout *layout);
/* N, in decimal. */
char *deal_table_count(const DealTable *table);
/* N, rounded. */
double deal_table_layouts(const DealTable *table);
/* What counted towards the state limit. */
gsize deal_table_states(const DealTable *table);
/* The chance of a mine under each closed cell; 0 for the others. Certainties are exactly 0 or 1. */
void deal_table_odds(const DealTable *table, double odds[FIELD_MAX_CELLS]);
/* Lists the unfound mines of a random layout, and returns their number. Far quicker than a draw,
 * but neither exact nor secret: it is for thinking ahead, never for dealing. */
guint deal_table_sample(const DealTable *table, GRand *rand, guint8 mines[FIELD_MAX_MINES]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DealTable, deal_table_free)
