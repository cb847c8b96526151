#include "plugin/games/minefield/rules/sweep.h"

#include <glib/gi18n-lib.h>
#include <string.h>

G_DEFINE_QUARK(parlour_deal_error, deal_error)

/* A partly swept number needs at most 7 mines and lies within a row and a cell of the sweep, so its
 * cell modulo SLOTS gives it three bits of the key to itself. Other numbers' bits are zero. */
#define NEED_BITS 3
#define NEED_MASK 7U
#define SLOTS_PER_WORD 21
#define SLOTS (2 * SLOTS_PER_WORD)
G_STATIC_ASSERT(SLOTS > 2 * (FIELD_MAX_COLUMNS + 1) + 1);

typedef struct {
    guint64 words[2];
} Key;

typedef struct {
    int unstated; /* its need, until the sweep reaches it and the keys take over */
    int unswept;
} Number;

/* How the cell being decided bears on one number. */
typedef struct {
    guint word;
    guint shift;
    int joining; /* the number's whole need if this is its first cell, otherwise 0 */
    int room;    /* its closed neighbours after this one */
} Touch;

/* Numbers the distinct keys of a layer in order of arrival. */
typedef struct {
    Key *keys;
    guint32 size;
    guint32 *buckets; /* an index into `keys` plus one, or 0 */
    guint bits;
} KeySet;

gboolean sweep_fail(DealError code, GError **error)
{
    g_set_error_literal(error, DEAL_ERROR, (int)code,
                        code == DEAL_ERROR_TOO_COMPLEX ? _("The field is too tangled to deal.")
                                                       : _("No layout of mines fits this field."));
    return FALSE;
}

static KeySet key_set_new(gsize capacity)
{
    guint bits = g_bit_storage(capacity) + 1;
    return (KeySet){
        .keys = g_new(Key, capacity),
        .buckets = g_new0(guint32, (gsize)1 << bits),
        .bits = bits,
    };
}

static guint32 key_set_add(KeySet *set, Key key)
{
    const guint64 golden = G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    guint64 mixed = key.words[0] * golden + key.words[1];
    gsize bucket = (gsize)(((mixed ^ mixed >> 32) * golden) >> (64 - set->bits));
    for (; set->buckets[bucket] != 0; bucket = (bucket + 1) & (((gsize)1 << set->bits) - 1)) {
        const Key *known = &set->keys[set->buckets[bucket] - 1];
        if (known->words[0] == key.words[0] && known->words[1] == key.words[1])
            return set->buckets[bucket] - 1;
    }
    set->keys[set->size] = key;
    set->buckets[bucket] = ++set->size;
    return set->size - 1;
}

static gboolean read_numbers(const Field *field, Number numbers[FIELD_MAX_CELLS])
{
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        if (!cell_is_number(field->cells[cell]))
            continue;
        guint8 around[FIELD_MAX_NEIGHBOURS];
        guint count = field_neighbours(field, cell, around);
        Number number = {.unstated = field->cells[cell]};
        for (guint i = 0; i < count; i++) {
            number.unstated -= cell_is_mine(field->cells[around[i]]);
            number.unswept += field->cells[around[i]] == CELL_CLOSED;
        }
        if (number.unstated < 0 || number.unstated > number.unswept)
            return FALSE;
        numbers[cell] = number;
    }
    return TRUE;
}

static guint touch_numbers(const Field *field, guint cell, Number *numbers, Touch *touches)
{
    guint8 around[FIELD_MAX_NEIGHBOURS];
    guint count = field_neighbours(field, cell, around);
    guint touched = 0;
    for (guint i = 0; i < count; i++) {
        if (!cell_is_number(field->cells[around[i]]))
            continue;
        Number *number = &numbers[around[i]];
        guint slot = around[i] % SLOTS;
        touches[touched++] = (Touch){
            .word = slot / SLOTS_PER_WORD,
            .shift = slot % SLOTS_PER_WORD * NEED_BITS,
            .joining = number->unstated,
            .room = --number->unswept,
        };
        number->unstated = 0;
    }
    return touched;
}

/* Fills in the layer's states from their keys, and gathers the keys that they lead to. */
static void advance(SweepLayer *layer, const Key *keys, const Touch *touches, guint touched,
                    KeySet *reached)
{
    /* Sums may carry into a neighbouring slot, but a legal step leaves every slot in range. */
    Key change[2] = {0};
    for (guint t = 0; t < touched; t++) {
        change[0].words[touches[t].word] += (guint64)touches[t].joining << touches[t].shift;
        change[1].words[touches[t].word] += (guint64)(touches[t].joining - 1) << touches[t].shift;
    }

    for (guint32 s = 0; s < layer->size; s++) {
        gboolean legal[2] = {TRUE, TRUE};
        for (const Touch *touch = touches; touch < touches + touched; touch++) {
            int need = (int)(keys[s].words[touch->word] >> touch->shift & NEED_MASK);
            legal[0] &= need + touch->joining <= touch->room;
            legal[1] &= need + touch->joining > 0;
        }
        for (guint mine = 0; mine < 2; mine++) {
            Key key = {{keys[s].words[0] + change[mine].words[0],
                        keys[s].words[1] + change[mine].words[1]}};
            layer->states[s].next[mine] = legal[mine] ? key_set_add(reached, key) : SWEEP_DEAD_END;
        }
    }
}

gboolean sweep_init(Sweep *sweep, const Field *field, gsize state_limit, GError **error)
{
    memset(sweep, 0, sizeof *sweep);
    Number numbers[FIELD_MAX_CELLS] = {0};
    if (!read_numbers(field, numbers))
        return sweep_fail(DEAL_ERROR_IMPOSSIBLE, error);

    g_autofree Key *keys = g_new0(Key, 1);
    guint32 size = 1;
    gsize states = 0;
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        if (field->cells[cell] != CELL_CLOSED)
            continue;
        Touch touches[FIELD_MAX_NEIGHBOURS];
        guint touched = touch_numbers(field, cell, numbers, touches);
        if (touched == 0) {
            sweep->free[sweep->free_cells++] = (guint8)cell;
            continue;
        }

        /* Each counts at least once towards the limit, so give up before they take the memory. */
        states += size;
        if (states > state_limit)
            return sweep_fail(DEAL_ERROR_TOO_COMPLEX, error);

        SweepLayer *layer = &sweep->layers[sweep->length++];
        *layer = (SweepLayer){(guint8)cell, size, g_new(SweepState, size)};
        KeySet reached = key_set_new(2 * (gsize)size);
        advance(layer, keys, touches, touched, &reached);
        g_free(reached.buckets);
        g_free(keys);
        keys = reached.keys;
        size = reached.size;

        if (size == 0)
            return sweep_fail(DEAL_ERROR_IMPOSSIBLE, error);
    }
    return TRUE;
}

void sweep_clear(Sweep *sweep)
{
    for (guint i = 0; i < sweep->length; i++)
        g_free(sweep->layers[i].states);
    sweep->length = 0;
}
