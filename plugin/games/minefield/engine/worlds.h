/* Layouts that fit a field, in a form that is quick to reason about. Supposing a click is sorting
 * the worlds by what it shows; the odds after it are a count over one of the heaps. */
#pragma once

#include "plugin/games/minefield/rules/deal.h"

#define WORLD_MINE 9
#define WORLD_OUTCOMES 10
#define WORLDS_MAX G_MAXUINT16

#define WORLD_MINE_BYTES (FIELD_MAX_CELLS / 8)

typedef struct {
    /* The unfound mines again, for counting: cell 32 * k + i is bit k of byte i. */
    guint8 mines[WORLD_MINE_BYTES];
    guint8 shows[FIELD_MAX_CELLS]; /* a closed cell's number, or WORLD_MINE */
} World;

typedef struct {
    const World **worlds;
    guint count;
} Heap;

typedef struct {
    guint8 count;
    guint8 cells[FIELD_MAX_NEIGHBOURS];
} Neighbours;

typedef struct {
    const Field *field;
    Neighbours around[FIELD_MAX_CELLS];
    Heap all;
    gboolean complete; /* every layout that fits is here, once */
    World *storage;
} Worlds;

/* All the layouts if there are at most `count`, otherwise that many at random. */
Worlds *worlds_new(const Field *field, const DealTable *table, guint count, GRand *rand);
void worlds_free(Worlds *worlds);
/* The unfound mines that would touch a newly opened number if `cell`, a zero, were clicked. */
guint worlds_exposed_mines(const Worlds *worlds, const World *world, guint cell);

/* For each cell, the worlds in which it holds an unfound mine. */
void heap_count_mines(Heap heap, guint16 mines[FIELD_MAX_CELLS]);
/* Sorts the heap by what `cell` shows, into `room`, which must hold as many worlds. */
void heap_split(Heap heap, guint cell, const World **room, Heap parts[WORLD_OUTCOMES]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worlds, worlds_free)
