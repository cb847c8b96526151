#include "plugin/shell/practice/practice-scene.h"

#include <glib/gi18n.h>

#include "plugin/shell/table/wording.h"

Scene practice_scene(const Practice *practice, const char *name)
{
    const PracticeView *view = practice_view(practice);

    Player computer = player_other(view->me);
    const char *names[2] = {name, name};
    names[computer] = C_("name", "Computer");
    Scene scene = scene_of(&view->position, names, &view->outcome);
    scene.me = view->me;
    scene.can_move = practice_can_move(practice);
    scene.pending_move = view->pending_move;

    scene.captions[computer] = wording_level(view->terms.level);
    return scene;
}
