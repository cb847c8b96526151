#include "plugin/games/minefield/table/field-scene.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/table/cell-typing.h"
#include "plugin/games/minefield/table/narration.h"

static Trail trace(const Scene *scene)
{
    guint8 clicks[MAX_MOVES];
    moves_pack(&minefield_rules, scene->history, scene->history_length, clicks);
    return trail_trace(position_field(&scene->position), clicks, scene->history_length, scene->me);
}

void field_scene_follow(FieldScene *scene)
{
    const MinefieldState *state = minefield_state(&scene->table->position);
    scene->field = state->field;
    scene->unfound = scene_is_over(scene->table) ? state->last_layout : (Layout){{0}};
    scene->trail = trace(scene->table);
}

TypedKind field_scene_read_keys(const Position *position, const char *keys)
{
    return cell_typing_read(keys, position_field(position)->shape.columns);
}

char *field_scene_describe_move(const Scene *scene, Player reader)
{
    const Field *field = position_field(&scene->position);
    return field->last_by == reader ? narration_own_move(field)
                                    : narration_last_move(field, scene->names);
}

char *field_scene_describe_goal(const Position *position)
{
    return g_strdup_printf(_("First to %u wins. A mine keeps the turn."),
                           field_scene_points_to_win(position));
}

guint field_scene_points_to_win(const Position *position)
{
    return field_points_to_win(position_field(position));
}

guint field_scene_count_run(const Scene *scene)
{
    return trace(scene).run;
}

guint field_scene_count_left(const Position *position)
{
    return field_mines_left(position_field(position));
}

char *field_scene_describe_left(const Position *position)
{
    return narration_mines_left(position_field(position));
}

char *field_scene_describe_lateness(const char *name)
{
    return name ? g_strdup_printf(_("%s ran out of time, so a cell was chosen at random."), name)
                : g_strdup(_("Your time ran out, so a cell was chosen at random."));
}
