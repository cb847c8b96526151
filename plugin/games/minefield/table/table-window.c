#include "plugin/games/minefield/table/table-window.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/table/export.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/games/minefield/table/table.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/desktop/sound.h"

typedef struct {
    GtkWidget *box;
    MineTable *table;
    GtkWidget *message_bar;

    /* What the player has been told, and what is still to be said. */
    gboolean has_told;
    gboolean started;
    guint clicks;
    gboolean over;
    gboolean my_turn;
    char *status;
    GString *speech;
    gboolean sound_due;
    guint teller;
} TableWindowPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(TableWindow, table_window, GAME_TYPE_WINDOW)

static TableOwner owner;

void table_window_set_owner(const TableOwner *new_owner)
{
    owner = *new_owner;
}

static TableWindowPrivate *private_of(void *window)
{
    return table_window_get_instance_private(TABLE_WINDOW(window));
}

static gboolean is_my_turn(const Scene *scene)
{
    return !scene_is_over(scene) && scene->field.turn == scene->me;
}

static Sound sound_for(const Scene *scene)
{
    const Field *field = &scene->field;
    if (scene_winner(scene) != PLAYER_NONE) {
        return scene_winner(scene) == scene->me || scene->me == PLAYER_NONE ? SOUND_WIN
                                                                            : SOUND_LOSE;
    }
    if (field->last_cell != FIELD_NO_CELL && field->cells[field->last_cell] > CELL_CLOSED) {
        return SOUND_SCORE;
    }
    return is_my_turn(scene) ? SOUND_TURN : SOUND_MOVE;
}

static gboolean tell(void *window)
{
    TableWindowPrivate *self = private_of(window);
    const Scene *scene = mine_table_get_scene(self->table);
    self->teller = 0;
    if (self->sound_due) {
        sound_play(sound_for(scene));
    }
    if (self->speech->len > 0) {
        announce(window, self->speech->str);
    }
    /* A window that the player has just opened is about to get the focus. */
    gboolean is_opening = !self->has_told && gtk_window_get_focus_on_map(window);
    self->has_told = TRUE;
    if (is_my_turn(scene) && !self->my_turn && !is_opening) {
        g_autofree char *move = narration_last_move(&scene->field, scene->names);
        notify_player(window, _("Your turn"), move ? move : gtk_window_get_title(window));
    }
    self->my_turn = is_my_turn(scene);
    self->sound_due = FALSE;
    g_string_truncate(self->speech, 0);
    return G_SOURCE_REMOVE;
}

static void say(TableWindowPrivate *self, const char *sentence)
{
    if (sentence) {
        g_string_append_printf(self->speech, "%s%s", self->speech->len > 0 ? " " : "", sentence);
    }
}

void table_window_show_silently(TableWindow *window, const Scene *scene)
{
    mine_table_show(private_of(window)->table, scene);
}

gboolean table_window_hurry_result(TableWindow *window, const Scene *scene)
{
    MineTable *table = private_of(window)->table;
    const Scene *shown = mine_table_get_scene(table);
    if (shown->pending_cell == FIELD_NO_CELL || scene->field.clicks <= shown->field.clicks) {
        return FALSE;
    }
    mine_table_show_cells(table, scene);
    return TRUE;
}

void table_window_show(TableWindow *window, const Scene *scene, const char *status)
{
    TableWindowPrivate *self = private_of(window);
    gboolean over = scene_is_over(scene);
    gboolean moved = scene->field.clicks > self->clicks;
    mine_table_show(self->table, scene);
    game_window_enable_action(GAME_WINDOW(window), "review", over);
    game_window_enable_action(GAME_WINDOW(window), "export", over);

    if (moved) {
        g_autofree char *move = narration_last_move(&scene->field, scene->names);
        say(self, move);
    }
    if (g_strcmp0(status, self->status) != 0) {
        g_free(self->status);
        self->status = g_strdup(status);
        game_window_set_status(GAME_WINDOW(window), status);
        say(self, status);
    }
    self->sound_due |= self->started && (moved || over != self->over);
    self->started = TRUE;
    self->clicks = scene->field.clicks;
    self->over = over;
    /* An idle runs after the frame, so that none of this delays a click's result. */
    if (!self->teller) {
        self->teller = g_idle_add(tell, window);
    }
}

void table_window_start_over(TableWindow *window)
{
    TableWindowPrivate *self = private_of(window);
    self->started = FALSE;
    self->clicks = 0;
    self->my_turn = FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(mine_table_get_board(self->table)));
}

void table_window_show_strip(TableWindow *window, const BarContent *content)
{
    TableWindowPrivate *self = private_of(window);
    const Scene *scene = mine_table_get_scene(self->table);
    BarContent whole = *content;
    g_autofree char *supplied = NULL;
    if (!content->heading && scene_is_over(scene)) {
        whole.victory = scene_winner(scene) != PLAYER_NONE && !scene->outcome.disputed;
        whole.heading = supplied = narration_outcome(&scene->outcome, scene->names);
    } else if (!content->heading && !content->text) {
        supplied = narration_last_move(&scene->field, scene->names);
        whole.text =
            supplied ? supplied : _("The first to find 26 mines wins. A mine keeps the turn.");
    }
    mine_message_bar_show(MINE_MESSAGE_BAR(self->message_bar), &whole);
}

void table_window_replace_strip(TableWindow *window, GtkWidget *widget)
{
    TableWindowPrivate *self = private_of(window);
    gtk_widget_hide(self->message_bar);
    gtk_container_add(GTK_CONTAINER(self->box), widget);
    gtk_widget_show_all(widget);
}

static void go_to_last_move(GSimpleAction *action, GVariant *parameter, void *window)
{
    mine_board_go_to_last_move(mine_table_get_board(private_of(window)->table));
}

static void read_score(GSimpleAction *action, GVariant *parameter, void *window)
{
    const Scene *scene = mine_table_get_scene(private_of(window)->table);
    g_autofree char *score = narration_score(&scene->field, scene->names);
    g_autofree char *left = narration_mines_left(&scene->field);
    g_autofree char *both = g_strjoin("\n", score, left, NULL);
    announce(window, both);
}

static void review(GSimpleAction *action, GVariant *parameter, void *window)
{
    owner.review(TABLE_WINDOW_GET_CLASS(window)->to_record(window));
}

static void export(GSimpleAction *action, GVariant *parameter, void *window)
{
    g_autoptr(Record) record = TABLE_WINDOW_GET_CLASS(window)->to_record(window);
    export_record(window, record);
}

static void on_cell_chosen(TableWindow *window, guint cell)
{
    TABLE_WINDOW_GET_CLASS(window)->choose_cell(window, cell);
}

static void destroy(GtkWidget *widget)
{
    g_clear_handle_id(&private_of(widget)->teller, g_source_remove);
    GTK_WIDGET_CLASS(table_window_parent_class)->destroy(widget);
}

static void finalize(GObject *object)
{
    TableWindowPrivate *self = private_of(object);
    g_free(self->status);
    g_string_free(self->speech, TRUE);
    G_OBJECT_CLASS(table_window_parent_class)->finalize(object);
}

static void table_window_class_init(TableWindowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->destroy = destroy;
}

static void table_window_init(TableWindow *window)
{
    private_of(window)->speech = g_string_new(NULL);
}

void *table_window_new(GType type, const char *kind)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "last-move", .activate = go_to_last_move},
        {.name = "read-score", .activate = read_score},
        {.name = "review", .activate = review},
        {.name = "export", .activate = export},
    };
    GameWindow *window = g_object_new(type, "game", owner.game, NULL);
    TableWindowPrivate *self = private_of(window);
    g_action_map_add_action_entries(game_window_get_actions(window), ACTIONS, G_N_ELEMENTS(ACTIONS),
                                    window);
    self->table = MINE_TABLE(mine_table_new());
    self->message_bar = mine_message_bar_new();
    self->box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_container_add(GTK_CONTAINER(self->box), GTK_WIDGET(self->table));
    gtk_container_add(GTK_CONTAINER(self->box), self->message_bar);
    game_window_set_content(window, self->box);
    game_window_remember_size(window, kind, 790, 660);

    MineBoard *board = mine_table_get_board(self->table);
    g_signal_connect_swapped(board, "cell-chosen", G_CALLBACK(on_cell_chosen), window);
    gtk_widget_grab_focus(GTK_WIDGET(board));
    return window;
}
