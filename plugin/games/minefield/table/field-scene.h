/* A table's scene as MineField sees it. */
#pragma once

#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/table/trail.h"
#include "plugin/shell/table/game-table.h"

/* What a review adds to the field. */
typedef struct {
    gboolean has_odds;
    double odds[FIELD_MAX_CELLS];
    double base_rate; /* a cell with these odds is drawn plain */
    int next_cell;    /* the click that follows, or FIELD_NO_CELL */
    int better_cell;  /* the expert's in place of that click, or FIELD_NO_CELL */
} FieldNotes;

#define FIELD_NO_NOTES ((FieldNotes){.next_cell = FIELD_NO_CELL, .better_cell = FIELD_NO_CELL})

typedef struct {
    const Scene *table;
    Field field;
    Layout unfound; /* all clear while the game runs */
    Trail trail;
    FieldNotes notes;
} FieldScene;

/* After `table` has changed. */
void field_scene_follow(FieldScene *scene);

/* These are hooks of the GameTable. */
TypedKind field_scene_read_keys(const Position *position, const char *keys);
char *field_scene_describe_move(const Scene *scene, Player reader);
char *field_scene_describe_goal(const Position *position);
guint field_scene_points_to_win(const Position *position);
guint field_scene_count_run(const Scene *scene);
guint field_scene_count_left(const Position *position);
char *field_scene_describe_left(const Position *position);
char *field_scene_describe_lateness(const char *name);
