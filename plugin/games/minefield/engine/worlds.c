#include "plugin/games/minefield/engine/worlds.h"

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
        for (guint i = 0; i < placed; i++)
            world->shows[mines[i]] = WORLD_MINE;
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

void heap_count_mines(Heap heap, guint16 mines[FIELD_MAX_CELLS])
{
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        mines[cell] = 0;

    /* In batches whose counts fit in bytes, which the compiler adds sixteen at a time. */
    for (guint first = 0; first < heap.count; first += G_MAXUINT8) {
        guint8 batch[FIELD_MAX_CELLS] = {0};
        for (guint n = first; n < MIN(first + G_MAXUINT8, heap.count); n++)
            for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
                batch[cell] += heap.worlds[n]->shows[cell] == WORLD_MINE;
        for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
            mines[cell] += batch[cell];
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
