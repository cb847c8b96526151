#include "plugin/games/minefield/rules/count.h"

static Count add(const Count *a, const Count *b)
{
    Count sum;
    guint64 carry = 0;
    for (guint i = 0; i < COUNT_LIMBS; i++) {
        carry += (guint64)a->limbs[i] + b->limbs[i];
        sum.limbs[i] = (guint32)carry;
        carry >>= 32;
    }
    return sum;
}

const Count *count_choose(guint cells, guint mines)
{
    static Count triangle[FIELD_MAX_CELLS + 1][FIELD_MAX_MINES + 1];
    static gsize ready;
    if (g_once_init_enter(&ready)) {
        for (guint n = 0; n <= FIELD_MAX_CELLS; n++) {
            triangle[n][0].limbs[0] = 1;
            for (guint k = 1; k <= MIN(n, FIELD_MAX_MINES); k++)
                triangle[n][k] = add(&triangle[n - 1][k - 1], &triangle[n - 1][k]);
        }
        g_once_init_leave(&ready, 1);
    }
    return &triangle[cells][mines];
}

void count_add_product(Count *sum, const Count *a, const guint32 *b, guint b_limbs)
{
    for (guint j = 0; j < b_limbs; j++) {
        guint64 carry = 0;
        for (guint i = 0; i + j < COUNT_LIMBS; i++) {
            carry += (guint64)a->limbs[i] * b[j] + sum->limbs[i + j];
            sum->limbs[i + j] = (guint32)carry;
            carry >>= 32;
        }
    }
}

gboolean count_try_subtract(Count *a, const Count *b)
{
    Count difference;
    guint64 borrow = 0;
    for (guint i = 0; i < COUNT_LIMBS; i++) {
        guint64 limb = (guint64)a->limbs[i] - b->limbs[i] - borrow;
        difference.limbs[i] = (guint32)limb;
        borrow = limb >> 63;
    }
    if (borrow)
        return FALSE;
    *a = difference;
    return TRUE;
}

gboolean count_is_zero(const Count *count)
{
    for (guint i = 0; i < COUNT_LIMBS; i++)
        if (count->limbs[i] != 0)
            return FALSE;
    return TRUE;
}

Count count_from_seed(const Seed *seed, const Count *modulus)
{
    Count rest = {0};
    for (guint bit = 0; bit < sizeof seed->bytes * 8; bit++) {
        rest = add(&rest, &rest);
        rest.limbs[0] |= (seed->bytes[bit / 8] >> (7 - bit % 8)) & 1U;
        count_try_subtract(&rest, modulus);
    }
    return rest;
}

char *count_to_text(const Count *count)
{
    GString *digits = g_string_new(NULL);
    Count rest = *count;
    do {
        guint64 remainder = 0;
        for (guint i = COUNT_LIMBS; i-- > 0;) {
            remainder = remainder << 32 | rest.limbs[i];
            rest.limbs[i] = (guint32)(remainder / 10);
            remainder %= 10;
        }
        g_string_prepend_c(digits, (char)('0' + remainder));
    } while (!count_is_zero(&rest));
    return g_string_free(digits, FALSE);
}
