#include "plugin/games/minefield/practice/practice-scene.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/table/narration.h"

Scene practice_scene(const Practice *practice, const char *name)
{
    const PracticeView *view = practice_view(practice);
    const MinefieldState *state = minefield_state(&view->position);
    Player computer = player_other(view->me);
    const char *names[2] = {name, name};
    names[computer] = C_("name", "Computer");
    gboolean over = view->outcome.ending != ENDING_NONE;
    Scene scene = scene_of(&state->field, names, over ? &state->last_layout : NULL);
    scene.me = view->me;
    scene.can_click = practice_can_move(practice);
    scene.pending_cell = view->pending_move;
    scene.outcome = view->outcome;
    scene.captions[computer] = narration_level(view->terms.level);
    return scene;
}
