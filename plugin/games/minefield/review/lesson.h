/* What the review says about the click on show, or about the whole game. */
#pragma once

#include "plugin/games/minefield/engine/analysis.h"
#include "plugin/games/minefield/engine/verdict.h"

typedef struct {
    char *heading;
    char *text;      /* or NULL */
    int better_cell; /* or FIELD_NO_CELL */
} Lesson;

/* The index that sums the game up. A last click that was a mistake keeps its own lesson, so then it
 * is one more than the clicks. `verdicts` is NULL while they are being worked out. */
guint lesson_end(const Analysis *analysis, const Verdicts *verdicts);
/* For the field after `index` clicks, or for the end. */
Lesson lesson_at(const Record *record, const Analysis *analysis, const Verdicts *verdicts,
                 guint index);
/* Which field to show: a better cell is seen with the odds that the player had when choosing. */
guint lesson_field_index(const Lesson *lesson, const Analysis *analysis, guint index);
void lesson_clear(Lesson *lesson);

/* The nearest index, going this way (1 or -1) and round the end, that follows an inaccuracy or
 * worse: of the record's own side if that made any, or else of either. 0 if there is none. */
guint lesson_find_mistake(const Record *record, const Verdicts *verdicts, guint index, int way);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lesson, lesson_clear)
