/* Whole numbers of 192 bits, enough for the C(256, 50) layouts of an empty field. They are plain
 * values because a deal adds up thousands, and a general library would allocate each one. */
#pragma once

#include "plugin/games/minefield/rules/field.h"
#include "protocol/game/chain.h"

#define COUNT_LIMBS 6

typedef struct {
    guint32 limbs[COUNT_LIMBS]; /* least significant first */
} Count;

/* C(cells, mines), for a field's numbers of each. */
const Count *count_choose(guint cells, guint mines);
/* sum += a * b, where `b` has `b_limbs` limbs. */
void count_add_product(Count *sum, const Count *a, const guint32 *b, guint b_limbs);
/* Subtracts `b` from `a` and returns TRUE, unless `b` is the greater. */
gboolean count_try_subtract(Count *a, const Count *b);
gboolean count_is_zero(const Count *count);
/* The seed, read as a big-endian number, modulo `modulus`. */
Count count_from_seed(const Seed *seed, const Count *modulus);
char *count_to_text(const Count *count);

static inline double count_limbs_to_double(const guint32 *limbs, guint length)
{
    double value = 0;
    while (length-- > 0)
        value = value * 0x1p32 + limbs[length];
    return value;
}
