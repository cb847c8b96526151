#include "plugin/games/minefield/engine/worlds.h"

#include <string.h>

#define NIBBLE_MAX 15

/* Sixteen bytes that are added at once. No sum is let carry from one byte to the next. */
typedef guint64 Lanes __attribute__((vector_size(16)));
#define IN_EACH_BYTE(value) (G_GUINT64_CONSTANT(0x0101010101010101) * (value))
#define HALVES (WORLD_MINE_BYTES / sizeof(Lanes))

static void add_to_numbers(const Worlds *worlds, World *world, guint mine)
{
    const Neighbours around = worlds->around[mine];
    for (guint i = 0; i < around.count; i++)
        world->shows[around.cells[i]]++;
}

static guint list_nth_layout(const Field *field, const DealTable *table, guint n, guint8 *mines)
{
    Seed seed = {.bytes = {[30] = (guint8)(n >> 8), [31] = (guint8)n}};
    Layout layout;
    deal_table_draw(table, &seed, &layout);
    guint count = 0;
    for (guint cell = 0; cell < field_cell_count(field); cell++)
        if (layout.mine[cell] && field->cells[cell] == CELL_CLOSED)
            mines[count++] = (guint8)cell;
    return count;
}

Worlds *worlds_new(const Field *field, const DealTable *table, guint count, GRand *rand)
{
    g_assert(count <= WORLDS_MAX);

    Worlds *worlds = g_new0(Worlds, 1);
    worlds->field = field;
    worlds->complete = deal_table_layouts(table) <= count;
    if (worlds->complete)
        count = (guint)deal_table_layouts(table);
    worlds->storage = g_new(World, count);
    worlds->all = (Heap){g_new(const World *, count), count};

    World found = {0};
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        Neighbours *around = &worlds->around[cell];
        around->count = (guint8)field_neighbours(field, cell, around->cells);
        if (cell_is_mine(field->cells[cell]))
            add_to_numbers(worlds, &found, cell);
    }

    for (guint n = 0; n < count; n++) {
        guint8 mines[FIELD_MAX_MINES];
        guint placed = worlds->complete ? list_nth_layout(field, table, n, mines)
                                        : deal_table_sample(table, rand, mines);
        World *world = &worlds->storage[n];
        *world = found;
        for (guint i = 0; i < placed; i++)
            add_to_numbers(worlds, world, mines[i]);
        for (guint i = 0; i < placed; i++) {
            world->shows[mines[i]] = WORLD_MINE;
            world->mines[mines[i] % WORLD_MINE_BYTES] |= 1U << mines[i] / WORLD_MINE_BYTES;
        }
        worlds->all.worlds[n] = world;
    }
    return worlds;
}

void worlds_free(Worlds *worlds)
{
    if (!worlds)
        return;
    g_free((gpointer)worlds->all.worlds);
    g_free(worlds->storage);
    g_free(worlds);
}

guint worlds_exposed_mines(const Worlds *worlds, const World *world, guint cell)
{
    guint8 met[FIELD_MAX_CELLS] = {0};
    guint8 opened[FIELD_MAX_CELLS] = {(guint8)cell};
    guint count = 1;
    guint mines = 0;
    met[cell] = TRUE;
    for (guint done = 0; done < count; done++) {
        const Neighbours *around = &worlds->around[opened[done]];
        gboolean zero = world->shows[opened[done]] == 0;
        for (guint i = 0; i < around->count; i++) {
            guint8 next = around->cells[i];
            gboolean mine = world->shows[next] == WORLD_MINE;
            if (met[next] || !(mine || zero) || worlds->field->cells[next] != CELL_CLOSED)
                continue;
            met[next] = TRUE;
            if (mine)
                mines++;
            else
                opened[count++] = next;
        }
    }
    return mines;
}

/* Adds up to NIBBLE_MAX worlds to a byte for each cell. Bits k and k + 4 are summed together. */
static void count_few(const World *const *worlds, guint count, Lanes counts[8][HALVES])
{
    Lanes nibbles[4 * HALVES] = {0};
    for (guint n = 0; n < count; n++) {
        Lanes bits[HALVES];
        memcpy(bits, worlds[n]->mines, sizeof bits);
#pragma GCC unroll 8
        for (guint i = 0; i < 4 * HALVES; i++)
            nibbles[i] += bits[i % HALVES] >> i / HALVES & IN_EACH_BYTE(0x11);
    }
#pragma GCC unroll 8
    for (guint i = 0; i < 4 * HALVES; i++) {
        counts[i / HALVES][i % HALVES] += nibbles[i] & IN_EACH_BYTE(0x0f);
        counts[i / HALVES + 4][i % HALVES] += nibbles[i] >> 4 & IN_EACH_BYTE(0x0f);
    }
}

void heap_count_mines(Heap heap, guint16 mines[FIELD_MAX_CELLS])
{
    memset(mines, 0, FIELD_MAX_CELLS * sizeof *mines);
    for (guint first = 0; first < heap.count; first += G_MAXUINT8) {
        union {
            Lanes lanes[8][HALVES];
            guint8 cells[FIELD_MAX_CELLS];
        } batch = {0};
        guint end = MIN(first + G_MAXUINT8, heap.count);
        for (guint n = first; n < end; n += NIBBLE_MAX)
            count_few(heap.worlds + n, MIN(NIBBLE_MAX, end - n), batch.lanes);
        for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
            mines[cell] += batch.cells[cell];
    }
}

void heap_split(Heap heap, guint cell, const World **room, Heap parts[WORLD_OUTCOMES])
{
    guint sizes[WORLD_OUTCOMES] = {0};
    for (guint n = 0; n < heap.count; n++)
        sizes[heap.worlds[n]->shows[cell]]++;
    for (guint outcome = 0; outcome < WORLD_OUTCOMES; outcome++) {
        parts[outcome] = (Heap){room, 0};
        room += sizes[outcome];
    }
    for (guint n = 0; n < heap.count; n++) {
        Heap *part = &parts[heap.worlds[n]->shows[cell]];
        part->worlds[part->count++] = heap.worlds[n];
    }
}
