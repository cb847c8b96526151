#include "plugin/games/minefield/practice/practice-scene.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/table/narration.h"

Scene practice_scene(const Practice *practice, const char *name)
{
    const PracticeView *view = practice_view(practice);
    Player computer = player_other(view->game.me);
    const char *names[2] = {name, name};
    names[computer] = C_("name", "Computer");
    gboolean over = view->outcome.ending != ENDING_NONE;
    Scene scene = scene_of(&view->field, names, over ? &view->last : NULL);
    scene.me = view->game.me;
    scene.can_click = practice_can_click(practice);
    scene.pending_cell = view->pending_cell;
    scene.outcome = view->outcome;
    scene.captions[computer] = narration_level(view->game.terms.level);
    return scene;
}

const char *practice_scene_status(const Practice *practice)
{
    const PracticeView *view = practice_view(practice);
    if (view->outcome.ending == ENDING_NONE) {
        return view->field.turn == view->game.me ? _("Your turn.") : _("The computer's turn.");
    }
    if (view->outcome.ending == ENDING_LIMIT) {
        return _("The field became too hard to deal, so the score stands.");
    }
    if (view->outcome.winner == PLAYER_NONE) {
        return _("The game is a draw.");
    }
    return view->outcome.winner == view->game.me ? _("You win!") : _("You lose.");
}
