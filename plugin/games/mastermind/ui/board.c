#include "plugin/games/mastermind/ui/board.h"

#include <glib/gi18n-lib.h>

#include "plugin/games/mastermind/ui/narration.h"
#include "plugin/games/mastermind/ui/scene.h"
#include "plugin/shell/desktop/announce.h"

#define ANSWER_MS 220
#define REVEAL_MS 450
#define CHEER_MS 1800

struct _MastermindBoard {
    BoardGrid parent;
    Mastermind *game;
    Scene scene;
    const PegChooser *chooser;
    GtkWidget *palette; /* made when first wanted */
    /* The first button acts when it is let go, because a press may begin a drag. */
    struct {
        gboolean down;
        int column, row;
        int x, y;
    } press;
};

G_DEFINE_FINAL_TYPE(MastermindBoard, mastermind_board, BOARD_TYPE_GRID)

static guint edited_signal;

static gboolean is_playing(MastermindBoard *self)
{
    return mastermind_state(self->game) == MASTERMIND_PLAYING;
}

static gboolean takes_pegs(MastermindBoard *self)
{
    return is_playing(self) && !self->scene.is_read_only;
}

static gboolean is_draft_cell(MastermindBoard *self, int column, int row)
{
    return takes_pegs(self) && column == self->game->guess_count && row < CODE_PEGS;
}

static int peg_at(MastermindBoard *self, int column, int row)
{
    if (is_draft_cell(self, column, row))
        return self->game->draft[row];
    if (column < self->game->guess_count && row < CODE_PEGS)
        return code_peg(self->game->guesses[column], row);
    return MASTERMIND_NO_PEG;
}

/* The first place from `start` on that typing should fill, or -1. */
static int next_open_place(MastermindBoard *self, int start)
{
    for (int place = start; place < CODE_PEGS; place++) {
        if (!self->game->held[place])
            return place;
    }
    return -1;
}

static int first_empty_place(MastermindBoard *self)
{
    for (int place = 0; place < CODE_PEGS; place++) {
        if (self->game->draft[place] == MASTERMIND_NO_PEG)
            return place;
    }
    return -1;
}

static int starting_place(MastermindBoard *self)
{
    int empty = first_empty_place(self);
    return empty >= 0 ? empty : MAX(next_open_place(self, 0), 0);
}

/* The cursor may have wandered off to read other columns. */
static int place_for_input(MastermindBoard *self)
{
    int column = 0;
    int row = 0;
    board_grid_get_cursor(BOARD_GRID(self), &column, &row);
    return is_draft_cell(self, column, row) ? row : starting_place(self);
}

static void go_to_place(MastermindBoard *self, int place)
{
    board_grid_set_cursor(BOARD_GRID(self), self->game->guess_count, place);
}

static gboolean put_peg(MastermindBoard *self, int place, int colour)
{
    if (!takes_pegs(self) || !mastermind_set_peg(self->game, place, colour))
        return FALSE;
    g_signal_emit(self, edited_signal, 0);
    return TRUE;
}

/* For a peg that the cursor is not on, which a screen reader would pass over in silence. */
static void say_place(MastermindBoard *self, int place)
{
    /* The window has just spoken its warning, which matters more. */
    if (self->scene.contradicted >= 0)
        return;
    g_autofree char *text =
        mastermind_narration_cell(self->game, self->scene.style, self->game->guess_count, place);
    announce(GTK_WIDGET(self), text);
}

static void close_palette(MastermindBoard *self)
{
    if (self->palette)
        gtk_widget_hide(self->palette);
}

static void open_palette(MastermindBoard *self, int place)
{
    if (!self->palette)
        g_set_weak_pointer(&self->palette, self->chooser->make(self));
    GdkRectangle area;
    board_grid_get_cell_area(BOARD_GRID(self), self->game->guess_count, place, &area);
    self->chooser->open(self->palette, &area, self->game->draft[place], self->game->held[place]);
}

void mastermind_board_set_peg(MastermindBoard *board, int colour)
{
    close_palette(board);
    int place = place_for_input(board);
    if (put_peg(board, place, colour))
        go_to_place(board, place);
}

void mastermind_board_type_peg(MastermindBoard *board, int colour)
{
    close_palette(board);
    int place = place_for_input(board);
    if (!put_peg(board, place, colour))
        return;
    int next = next_open_place(board, place + 1);
    if (next < 0)
        next = first_empty_place(board);
    go_to_place(board, next < 0 ? place : next);
    say_place(board, place);
}

/* In an earlier guess, it takes that peg over and holds it. */
void mastermind_board_toggle_hold(MastermindBoard *board)
{
    close_palette(board);
    int column = 0;
    int row = 0;
    board_grid_get_cursor(BOARD_GRID(board), &column, &row);
    int colour = peg_at(board, column, row);
    if (colour == MASTERMIND_NO_PEG || !takes_pegs(board))
        return;
    if (board->game->draft[row] != colour)
        mastermind_set_peg(board->game, row, MASTERMIND_NO_PEG);
    mastermind_set_peg(board->game, row, colour);
    mastermind_toggle_hold(board->game, row);
    g_signal_emit(board, edited_signal, 0);
    if (!is_draft_cell(board, column, row))
        say_place(board, row);
}

static void erase_backwards(MastermindBoard *self)
{
    const Mastermind *game = self->game;
    int place = place_for_input(self);
    for (int earlier = place; earlier >= 0; earlier--) {
        if (game->draft[earlier] != MASTERMIND_NO_PEG &&
            (earlier == place || !game->held[earlier])) {
            go_to_place(self, earlier);
            mastermind_board_set_peg(self, MASTERMIND_NO_PEG);
            return;
        }
    }
}

gboolean mastermind_board_type_key(MastermindBoard *board, const GdkEventKey *event)
{
    if (event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK))
        return FALSE;
    gunichar typed = gdk_keyval_to_unicode(event->keyval);
    if (typed >= '1' && typed < '1' + CODE_COLOURS)
        mastermind_board_type_peg(board, (int)typed - '1');
    else if (event->keyval == GDK_KEY_BackSpace)
        erase_backwards(board);
    else if (event->keyval == GDK_KEY_Delete || event->keyval == GDK_KEY_KP_Delete)
        mastermind_board_set_peg(board, MASTERMIND_NO_PEG);
    else
        return FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(board));
    return TRUE;
}

static void evaluate(MastermindBoard *self)
{
    if (self->scene.is_read_only)
        return;
    if (is_playing(self) && first_empty_place(self) >= 0) {
        go_to_place(self, first_empty_place(self));
        gtk_widget_error_bell(GTK_WIDGET(self));
        announce(GTK_WIDGET(self), _("Set all five pegs first."));
        return;
    }
    GActionGroup *actions = gtk_widget_get_action_group(GTK_WIDGET(self), "win");
    g_action_group_activate_action(actions, "evaluate", NULL);
}

static gboolean is_enter(const GdkEventKey *event)
{
    return event->keyval == GDK_KEY_Return || event->keyval == GDK_KEY_KP_Enter ||
           event->keyval == GDK_KEY_ISO_Enter;
}

gboolean mastermind_board_take_key(MastermindBoard *board, const GdkEventKey *event)
{
    if (!is_enter(event))
        return mastermind_board_type_key(board, event);
    evaluate(board);
    return TRUE;
}

static int draft_place_at(MastermindBoard *self, double x, double y)
{
    int column = 0;
    int row = 0;
    gboolean found = board_grid_find_cell(BOARD_GRID(self), x, y, &column, &row);
    return found && is_draft_cell(self, column, row) ? row : -1;
}

void mastermind_board_drag(MastermindBoard *board, int colour, double x, double y)
{
    board->scene.dragged_colour = takes_pegs(board) ? colour : MASTERMIND_NO_PEG;
    board->scene.drag_x = x;
    board->scene.drag_y = y;
    gtk_widget_queue_draw(GTK_WIDGET(board));
}

void mastermind_board_drop(MastermindBoard *board)
{
    int colour = board->scene.dragged_colour;
    int place = draft_place_at(board, board->scene.drag_x, board->scene.drag_y);
    mastermind_board_drag(board, MASTERMIND_NO_PEG, 0, 0);
    if (colour != MASTERMIND_NO_PEG && put_peg(board, place, colour))
        go_to_place(board, first_empty_place(board) < 0 ? place : first_empty_place(board));
}

/* It may cover guesses that the player wants to look at. */
static void drop_headline(MastermindBoard *self)
{
    if (g_steal_pointer(&self->scene.headline))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean button_pressed(GtkWidget *widget, GdkEventButton *event)
{
    MastermindBoard *self = MASTERMIND_BOARD(widget);
    int column = 0;
    int row = 0;
    gtk_widget_grab_focus(widget);
    drop_headline(self);
    if (event->type != GDK_BUTTON_PRESS ||
        !board_grid_find_cell(BOARD_GRID(self), event->x, event->y, &column, &row))
        return GDK_EVENT_STOP;
    if (event->button == GDK_BUTTON_PRIMARY) {
        self->press.down = TRUE;
        self->press.column = column;
        self->press.row = row;
        self->press.x = (int)event->x;
        self->press.y = (int)event->y;
    } else if (event->button == GDK_BUTTON_SECONDARY) {
        board_grid_set_cursor(BOARD_GRID(self), column, row);
        mastermind_board_toggle_hold(self);
    }
    return GDK_EVENT_STOP;
}

static gboolean pointer_moved(GtkWidget *widget, GdkEventMotion *event)
{
    MastermindBoard *self = MASTERMIND_BOARD(widget);
    gboolean dragging = self->scene.dragged_colour != MASTERMIND_NO_PEG ||
                        gtk_drag_check_threshold(widget, self->press.x, self->press.y,
                                                 (int)event->x, (int)event->y);
    if (self->press.down && dragging) {
        mastermind_board_drag(self, peg_at(self, self->press.column, self->press.row), event->x,
                              event->y);
    }
    return GTK_WIDGET_CLASS(mastermind_board_parent_class)->motion_notify_event(widget, event);
}

static gboolean button_released(GtkWidget *widget, GdkEventButton *event)
{
    MastermindBoard *self = MASTERMIND_BOARD(widget);
    if (event->button != GDK_BUTTON_PRIMARY || !self->press.down)
        return GDK_EVENT_PROPAGATE;
    self->press.down = FALSE;
    int column = 0;
    int row = 0;
    if (board_grid_find_cell(BOARD_GRID(self), event->x, event->y, &column, &row) &&
        column == self->press.column && row == self->press.row) {
        mastermind_board_drag(self, MASTERMIND_NO_PEG, 0, 0);
        board_grid_activate(BOARD_GRID(self), column, row);
    } else {
        mastermind_board_drop(self);
    }
    return GDK_EVENT_STOP;
}

static gboolean key_pressed(GtkWidget *widget, GdkEventKey *event)
{
    if (is_enter(event)) {
        evaluate(MASTERMIND_BOARD(widget));
        return GDK_EVENT_STOP;
    }
    return GTK_WIDGET_CLASS(mastermind_board_parent_class)->key_press_event(widget, event);
}

static void activate_cell(BoardGrid *grid, int column, int row)
{
    MastermindBoard *self = MASTERMIND_BOARD(grid);
    int colour = peg_at(self, column, row);
    if (is_draft_cell(self, column, row))
        open_palette(self, row);
    else if (column == self->game->guess_count)
        evaluate(self);
    else if (colour != MASTERMIND_NO_PEG && put_peg(self, row, colour))
        say_place(self, row);
}

static void draw_board(BoardGrid *grid, cairo_t *cr)
{
    MastermindBoard *self = MASTERMIND_BOARD(grid);
    Scene *scene = &self->scene;
    int column = 0;
    int row = 0;
    if (scene->dragged_colour != MASTERMIND_NO_PEG)
        scene->lit_place = draft_place_at(self, scene->drag_x, scene->drag_y);
    else if (board_grid_get_hover(grid, &column, &row) && is_draft_cell(self, column, row))
        scene->lit_place = row;
    else
        scene->lit_place = -1;
    scene->next_place = place_for_input(self);
    scene_draw(scene, GTK_WIDGET(grid), cr);
}

static char *describe_cell(BoardGrid *grid, int column, int row)
{
    MastermindBoard *self = MASTERMIND_BOARD(grid);
    return mastermind_narration_cell(self->game, self->scene.style, column, row);
}

static void get_cell_area(BoardGrid *grid, int column, int row, GdkRectangle *area)
{
    *area = scene_cell_area(MASTERMIND_BOARD(grid)->game, GTK_WIDGET(grid), column, row);
}

static void cursor_moved(BoardGrid *grid)
{
    drop_headline(MASTERMIND_BOARD(grid));
    gtk_widget_queue_draw(GTK_WIDGET(grid));
}

void mastermind_board_set_editable(MastermindBoard *board, gboolean editable)
{
    board->scene.is_read_only = !editable;
    if (!editable) {
        close_palette(board);
        drop_headline(board);
    }
}

void mastermind_board_update(MastermindBoard *board, PegsStyle style, int contradicted)
{
    board->scene.style = style;
    board->scene.contradicted = contradicted;
    board_grid_changed(BOARD_GRID(board));
}

PegsStyle mastermind_board_get_style(MastermindBoard *board)
{
    return board->scene.style;
}

void mastermind_board_next_column(MastermindBoard *board, gboolean played)
{
    BoardGrid *grid = BOARD_GRID(board);
    close_palette(board);
    int columns = scene_secret_column(board->game) + 1;
    if (board_grid_get_columns(grid) != columns)
        board_grid_set_size(grid, columns, SCENE_ANSWER_ROW + 1);
    if (is_playing(board))
        go_to_place(board, starting_place(board));
    else
        board_grid_set_cursor(grid, board->game->guess_count - 1, SCENE_ANSWER_ROW);
    Scene *scene = &board->scene;
    GtkWidget *widget = GTK_WIDGET(board);
    scene->answering = scene->revealing = scene->cheering = (Animation){0};
    scene->headline = played && !is_playing(board) && !scene->is_read_only
                          ? mastermind_narration_headline(board->game)
                          : NULL;
    if (played && !board->game->given_up)
        scene->answering = animation_start(widget, 0, ANSWER_MS);
    if (scene->headline)
        scene->revealing = animation_start(widget, ANSWER_MS, REVEAL_MS);
    if (scene->headline && mastermind_state(board->game) == MASTERMIND_WON)
        scene->cheering = animation_start(widget, ANSWER_MS, CHEER_MS);
}

static void dispose(GObject *object)
{
    g_clear_weak_pointer(&MASTERMIND_BOARD(object)->palette);
    G_OBJECT_CLASS(mastermind_board_parent_class)->dispose(object);
}

static void mastermind_board_class_init(MastermindBoardClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    widget->button_press_event = button_pressed;
    widget->motion_notify_event = pointer_moved;
    widget->button_release_event = button_released;
    widget->key_press_event = key_pressed;
    BoardGridClass *grid = BOARD_GRID_CLASS(class);
    grid->draw_board = draw_board;
    grid->describe_cell = describe_cell;
    grid->activate_cell = activate_cell;
    grid->get_cell_area = get_cell_area;
    grid->cursor_moved = cursor_moved;
    edited_signal = g_signal_new("edited", MASTERMIND_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void mastermind_board_init(MastermindBoard *self)
{
    self->scene = (Scene){.contradicted = -1, .dragged_colour = MASTERMIND_NO_PEG};
    gtk_widget_set_size_request(GTK_WIDGET(self), SCENE_MIN_WIDTH, SCENE_MIN_HEIGHT);
}

MastermindBoard *mastermind_board_new(Mastermind *game, const PegChooser *chooser)
{
    MastermindBoard *self = g_object_new(MASTERMIND_TYPE_BOARD, "expand", TRUE, NULL);
    self->game = game;
    self->chooser = chooser;
    self->scene.game = game;
    announce_set_name(GTK_WIDGET(self), _("Mastermind board"));
    mastermind_board_next_column(self, FALSE);
    return self;
}
