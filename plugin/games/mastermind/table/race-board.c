#include "plugin/games/mastermind/table/race-board.h"

#include <glib/gi18n-lib.h>

#include "plugin/games/mastermind/race/race.h"
#include "plugin/games/mastermind/race/wording.h"
#include "plugin/games/mastermind/ui/options.h"
#include "plugin/games/mastermind/ui/palette.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/widgets.h"

#define NAME_HEIGHT 20
#define TRAY_HEIGHT 42
#define TRAY_WIDTH 380   /* where there is room, even under a narrower board */
#define LEAST_HEIGHT 110 /* of each board, so that both fit a netbook */
#define TRIM (2 * NAME_HEIGHT + TRAY_HEIGHT)
/* A board's height for a width of 100. */
#define HEIGHT_PERCENT 55

/* The near board is the player's own, and an onlooker's is the second player's. */
enum {
    FAR,
    NEAR,
    SIDES
};

typedef struct {
    Mastermind game;
    MastermindBoard *board;
    GtkWidget *name;
} Side;

#define RACE_TYPE_BOARD (race_board_get_type())
G_DECLARE_FINAL_TYPE(RaceBoard, race_board, RACE, BOARD, GtkBox)

struct _RaceBoard {
    GtkBox parent;
    const Scene *scene;
    Side sides[SIDES];
    GtkWidget *controls;
    GtkWidget *tray;
    GSimpleAction *evaluate;
};

G_DEFINE_FINAL_TYPE(RaceBoard, race_board, GTK_TYPE_BOX)

static guint move_chosen_signal;

static Player player_at(const Scene *scene, int side)
{
    Player near = scene->me == PLAYER_NONE ? PLAYER_B : scene->me;
    return side == NEAR ? near : player_other(near);
}

static void offer_evaluating(RaceBoard *self)
{
    const Side *near = &self->sides[NEAR];
    g_simple_action_set_enabled(self->evaluate, self->scene->can_move &&
                                                    mastermind_pegs_set(&near->game) == CODE_PEGS);
    board_grid_changed(BOARD_GRID(near->board));
}

static void evaluate(RaceBoard *self)
{
    g_signal_emit(self, move_chosen_signal, 0, (guint)code_from_pegs(self->sides[NEAR].game.draft));
}

/* A player may set the next guess while the other thinks, and keeps the pegs that are held. */
static void carry_draft(Mastermind *game, const Mastermind *shown)
{
    for (int place = 0; place < CODE_PEGS; place++) {
        gboolean stays = game->guess_count == shown->guess_count ||
                         (game->guess_count > shown->guess_count && shown->held[place]);
        if (stays && mastermind_set_peg(game, place, shown->draft[place]) && shown->held[place])
            mastermind_toggle_hold(game, place);
    }
}

static void update_side(RaceBoard *self, int which)
{
    const Scene *scene = self->scene;
    Side *side = &self->sides[which];
    Player player = player_at(scene, which);
    gboolean is_editable = player == scene->me && !scene_is_over(scene);
    Mastermind shown = side->game;
    side->game = lane_as_solo(race_lane(&scene->position, player), scene_is_over(scene));
    if (is_editable)
        carry_draft(&side->game, &shown);

    mastermind_board_set_editable(side->board, is_editable);
    if (side->game.guess_count != shown.guess_count ||
        mastermind_state(&side->game) != mastermind_state(&shown))
        mastermind_board_next_column(side->board, side->game.guess_count == shown.guess_count + 1);
    mastermind_board_update(side->board, mastermind_options_get().style, -1);

    g_autofree char *name = race_name_board(scene->names[player], player == scene->me);
    widgets_set_label(side->name, name);
    announce_set_name(GTK_WIDGET(side->board), name);
}

void race_board_update(GtkWidget *widget, gboolean is_hurried)
{
    RaceBoard *self = RACE_BOARD(widget);
    update_side(self, FAR);
    update_side(self, NEAR);
    offer_evaluating(self);
    palette_tray_restyle(self->tray);
    gtk_widget_set_visible(self->controls, self->scene->me != PLAYER_NONE);
    gtk_widget_set_sensitive(self->controls, !scene_is_over(self->scene));
}

BoardSize race_board_fit(const Position *position, int width, int height)
{
    int each = MIN((height - TRIM) / 2, width * HEIGHT_PERCENT / 100);
    each = MAX(each, LEAST_HEIGHT);
    width =
        MAX(MIN(width, MAX(each * 100 / HEIGHT_PERCENT, TRAY_WIDTH)), MASTERMIND_BOARD_LEAST_WIDTH);
    /* The result covers none of the player's own board. */
    return (BoardSize){width, 2 * each + TRIM, {0, 0, width, each + NAME_HEIGHT}};
}

void race_board_go_to_last_move(GtkWidget *widget)
{
    RaceBoard *self = RACE_BOARD(widget);
    const Scene *scene = self->scene;
    if (scene->position.moves == 0)
        return;
    Side *side = &self->sides[player_at(scene, NEAR) == scene->position.last_by ? NEAR : FAR];
    board_grid_set_cursor(BOARD_GRID(side->board), side->game.guess_count - 1, CODE_PEGS);
    gtk_widget_grab_focus(GTK_WIDGET(side->board));
}

/* Digits and Enter mean the player's own guess, whichever board is being read. */
static gboolean key_pressed(GtkWidget *widget, GdkEventKey *event)
{
    return mastermind_board_take_key(RACE_BOARD(widget)->sides[NEAR].board, event);
}

/* Whoever listens to the keys of the whole must have them before a part acts on them. */
static gboolean offer_key(GtkWidget *widget, GdkEvent *event)
{
    return gtk_widget_event(widget, event);
}

static void grab_focus(GtkWidget *widget)
{
    gtk_widget_grab_focus(GTK_WIDGET(RACE_BOARD(widget)->sides[NEAR].board));
}

static void race_board_class_init(RaceBoardClass *class)
{
    GTK_WIDGET_CLASS(class)->key_press_event = key_pressed;
    GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
    move_chosen_signal = g_signal_new("move-chosen", RACE_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void add_side(RaceBoard *self, Side *side)
{
    side->game = lane_as_solo(&(Lane){0}, FALSE);
    side->name = widgets_add(GTK_WIDGET(self), widgets_styled(widgets_new_line(""), "dim-label"));
    g_object_set(side->name, "height-request", NAME_HEIGHT, "margin-start", 6, "xalign", 0.0, NULL);
    side->board = mastermind_board_new(&side->game, &palette_chooser);
    GtkWidget *board = widgets_add(GTK_WIDGET(self), GTK_WIDGET(side->board));
    gtk_widget_set_size_request(board, MASTERMIND_BOARD_LEAST_WIDTH, LEAST_HEIGHT);
    g_signal_connect_swapped(board, "key-press-event", G_CALLBACK(offer_key), self);
}

static void add_controls(RaceBoard *self)
{
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GSimpleAction) action = self->evaluate = g_simple_action_new("evaluate", NULL);
    g_signal_connect_swapped(action, "activate", G_CALLBACK(evaluate), self);
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "win", G_ACTION_GROUP(actions));

    self->controls = widgets_add(GTK_WIDGET(self),
                                 g_object_new(GTK_TYPE_BOX, "height-request", TRAY_HEIGHT, NULL));
    self->tray = widgets_add(self->controls, palette_tray_new(self->sides[NEAR].board));
    GtkWidget *button = widgets_suggested(widgets_new_board_button(_("_Evaluate"), "win.evaluate"));
    /* In a narrow window the word needs the room more than its margins do. */
    theme_add_css("button.race-evaluate { padding-left: 5px; padding-right: 5px; }");
    widgets_styled(button, "race-evaluate");
    gtk_widget_set_valign(widgets_add(self->controls, button), GTK_ALIGN_CENTER);
    gtk_widget_show_all(self->controls);
    gtk_widget_set_no_show_all(self->controls, TRUE);
}

static void race_board_init(RaceBoard *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    add_side(self, &self->sides[FAR]);
    add_side(self, &self->sides[NEAR]);
    add_controls(self);
    g_signal_connect_swapped(self->sides[NEAR].board, "edited", G_CALLBACK(offer_evaluating), self);
}

GtkWidget *race_board_new(const Scene *scene)
{
    RaceBoard *self = g_object_new(RACE_TYPE_BOARD, NULL);
    self->scene = scene;
    race_board_update(GTK_WIDGET(self), FALSE);
    return GTK_WIDGET(self);
}
