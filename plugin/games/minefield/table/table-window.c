#include "plugin/games/minefield/table/table-window.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/table/export.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/games/minefield/table/ticker.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/desktop/sound.h"

typedef struct {
    GtkWidget *box;
    MineTable *table;
    GtkWidget *message_bar;
    char *name;
    char *title; /* the name with the turn */
    guint clock_timer;

    /* The clicks that led to the field on show, or the last few of them. */
    guint8 history[FIELD_MAX_CELLS];
    guint history_length;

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

static gboolean has_record(void *window)
{
    return TABLE_WINDOW_GET_CLASS(window)->to_record != NULL;
}

static void play_sound_for(const Scene *scene)
{
    Player winner = scene_winner(scene);
    gboolean is_onlooker = scene->me == PLAYER_NONE;
    if (scene_is_over(scene)) {
        sound_play(winner == PLAYER_NONE                ? SOUND_DRAW
                   : winner == scene->me || is_onlooker ? SOUND_WIN
                                                        : SOUND_LOSE);
    } else if (scene->trail.run > 0) {
        gboolean is_mine = scene->field.last_by == scene->me || is_onlooker;
        sound_play_higher(is_mine ? SOUND_SCORE : SOUND_CONCEDE, scene->trail.run - 1);
    } else {
        sound_play(scene_is_my_turn(scene) ? SOUND_TURN : SOUND_MOVE);
    }
}

static char *describe_last_move(const Scene *scene)
{
    const Field *field = &scene->field;
    return field->clicks > 0 && field->last_by == scene->me
               ? narration_own_move(field)
               : narration_last_move(field, scene->names);
}

static gboolean tell(void *window)
{
    TableWindowPrivate *self = private_of(window);
    const Scene *scene = mine_table_get_scene(self->table);
    self->teller = 0;
    if (self->sound_due) {
        play_sound_for(scene);
    }
    if (self->speech->len > 0) {
        announce(window, self->speech->str);
    }
    /* A window that the player has just opened is about to get the focus. */
    gboolean is_opening = !self->has_told && gtk_window_get_focus_on_map(window);
    self->has_told = TRUE;
    if (scene_is_my_turn(scene) && !self->my_turn && !is_opening) {
        g_autofree char *move = narration_last_move(&scene->field, scene->names);
        notify_player(window, _("Your turn"), move ? move : self->name);
    }
    self->my_turn = scene_is_my_turn(scene);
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

/* A game that goes on click by click needs no record, which would cost the click time. */
static void follow_history(TableWindow *window, const Field *field)
{
    TableWindowPrivate *self = private_of(window);
    const Field *shown = &mine_table_get_scene(self->table)->field;
    if (field->clicks == shown->clicks && field->last_cell == shown->last_cell) {
        return;
    }
    if (field->clicks != shown->clicks + 1) {
        g_autoptr(Record) record = field->clicks > 1 && has_record(window)
                                       ? TABLE_WINDOW_GET_CLASS(window)->to_record(window)
                                       : NULL;
        self->history_length = 0;
        if (record && record->count >= field->clicks) {
            self->history_length = field->clicks - 1;
            memcpy(self->history, record->moves, self->history_length);
        }
    }
    if (field->clicks > 0) {
        self->history[self->history_length++] = (guint8)field->last_cell;
    }
}

static Scene with_trail(TableWindow *window, const Scene *scene)
{
    TableWindowPrivate *self = private_of(window);
    Scene whole = *scene;
    follow_history(window, &scene->field);
    whole.trail = trail_trace(&scene->field, self->history, self->history_length, scene->me);
    return whole;
}

void table_window_show_silently(TableWindow *window, const Scene *scene)
{
    Scene whole = with_trail(window, scene);
    mine_table_show(private_of(window)->table, &whole);
}

gboolean table_window_hurry_result(TableWindow *window, const Scene *scene)
{
    MineTable *table = private_of(window)->table;
    const Scene *shown = mine_table_get_scene(table);
    if (shown->pending_cell == FIELD_NO_CELL || scene->field.clicks <= shown->field.clicks) {
        return FALSE;
    }
    Scene whole = with_trail(window, scene);
    mine_table_show_cells(table, &whole);
    return TRUE;
}

const char *table_window_get_name(TableWindow *window)
{
    TableWindowPrivate *self = private_of(window);
    const char *title = gtk_window_get_title(GTK_WINDOW(window));
    if (g_strcmp0(title, self->title) != 0) {
        g_free(self->name);
        g_free(self->title);
        self->name = g_strdup(title);
        self->title = g_strdup(title);
        /* A screen reader is told of the turn once, by the status. */
        announce_set_name(GTK_WIDGET(window), title);
    }
    return self->name;
}

MineTable *table_window_get_table(TableWindow *window)
{
    return private_of(window)->table;
}

/* First, so that a task bar shows it. */
static void show_turn_in_title(TableWindow *window, const Scene *scene)
{
    TableWindowPrivate *self = private_of(window);
    const char *name = table_window_get_name(window);
    g_autofree char *turn = scene_is_my_turn(scene)
                                ? g_strdup(_("Your turn"))
                                : narration_turn(scene->names[scene->field.turn]);
    g_free(self->title);
    self->title = scene->me == PLAYER_NONE || scene_is_over(scene)
                      ? g_strdup(name)
                      : g_strjoin(" – ", turn, name, NULL);
    if (!g_str_equal(self->title, gtk_window_get_title(GTK_WINDOW(window)))) {
        gtk_window_set_title(GTK_WINDOW(window), self->title);
    }
}

static void on_second(void *window);

static void wind_clock(TableWindow *window)
{
    TableWindowPrivate *self = private_of(window);
    const Scene *scene = mine_table_get_scene(self->table);
    g_clear_handle_id(&self->clock_timer, g_source_remove);
    self->clock_timer = ticker_add(scene->deadline, scene->clock, on_second, window);
}

static void on_second(void *window)
{
    TableWindowPrivate *self = private_of(window);
    const Scene *scene = mine_table_get_scene(self->table);
    gboolean was_short = scene_time_is_short(scene);
    self->clock_timer = 0;
    mine_table_tick(self->table);
    wind_clock(window);
    if (!scene_is_my_turn(scene) || !scene_time_is_short(scene) || scene->seconds_left == 0) {
        return;
    }
    sound_play(SOUND_TICK);
    if (!was_short) {
        g_autofree char *warning = narration_seconds_left(scene->seconds_left);
        announce(window, warning);
        notify_player(window, _("Your turn"), warning);
    }
}

void table_window_show(TableWindow *window, const Scene *scene, const char *status)
{
    TableWindowPrivate *self = private_of(window);
    gboolean over = scene_is_over(scene);
    gboolean moved = scene->field.clicks > self->clicks;
    table_window_show_silently(window, scene);
    mine_table_show_result(self->table);
    show_turn_in_title(window, scene);
    wind_clock(window);
    game_window_enable_action(GAME_WINDOW(window), "review", over && has_record(window));
    game_window_enable_action(GAME_WINDOW(window), "export", over && has_record(window));

    if (moved) {
        g_autofree char *move = describe_last_move(scene);
        say(self, move);
    }
    if (g_strcmp0(status, self->status) != 0) {
        g_free(self->status);
        self->status = g_strdup(status);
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
    /* The rest of a sentence must not land on the field. */
    if (!GTK_IS_ENTRY(gtk_window_get_focus(GTK_WINDOW(window)))) {
        gtk_widget_grab_focus(GTK_WIDGET(mine_table_get_board(self->table)));
    }
}

void table_window_show_strip(TableWindow *window, const BarContent *content)
{
    TableWindowPrivate *self = private_of(window);
    const Scene *scene = mine_table_get_scene(self->table);
    BarContent whole = *content;
    g_autofree char *supplied = NULL;
    if (!content->heading && !content->text && !scene_is_over(scene)) {
        whole.text = supplied = scene->field.clicks > 0
                                    ? describe_last_move(scene)
                                    : g_strdup_printf(_("First to %u wins. A mine keeps the turn."),
                                                      field_points_to_win(&scene->field));
    }
    mine_message_bar_show(MINE_MESSAGE_BAR(self->message_bar), self->status, &whole);
}

void table_window_replace_strip(TableWindow *window, GtkWidget *widget)
{
    TableWindowPrivate *self = private_of(window);
    gtk_widget_hide(self->message_bar);
    gtk_container_add(GTK_CONTAINER(self->box), widget);
    gtk_widget_show_all(widget);
}

void table_window_add_side(TableWindow *window, GtkWidget *widget)
{
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                       GTK_POLICY_NEVER, "hexpand", FALSE, NULL);
    g_object_set(widget, "margin", 10, "margin-start", 0, NULL);
    gtk_container_add(GTK_CONTAINER(scroller), widget);
    gtk_container_add(GTK_CONTAINER(gtk_widget_get_parent(private_of(window)->box)), scroller);
    gtk_widget_show_all(scroller);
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
    g_autofree char *both = g_strjoin("\n", score, left, scene->tally, NULL);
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
    g_clear_handle_id(&private_of(widget)->clock_timer, g_source_remove);
    GTK_WIDGET_CLASS(table_window_parent_class)->destroy(widget);
}

static void finalize(GObject *object)
{
    TableWindowPrivate *self = private_of(object);
    g_free(self->name);
    g_free(self->title);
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
    self->table = MINE_TABLE(mine_table_new(game_window_take_problem_bar(window)));
    /* Or the first subtitle would move the board. */
    gtk_header_bar_set_has_subtitle(game_window_get_header_bar(window), TRUE);
    self->message_bar = mine_message_bar_new();
    self->box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_container_add(GTK_CONTAINER(self->box), GTK_WIDGET(self->table));
    gtk_container_add(GTK_CONTAINER(self->box), self->message_bar);
    game_window_set_content(window, g_object_new(GTK_TYPE_BOX, "child", self->box, NULL));
    game_window_remember_size(window, kind, 800, 660);

    MineBoard *board = mine_table_get_board(self->table);
    g_signal_connect_swapped(board, "cell-chosen", G_CALLBACK(on_cell_chosen), window);
    gtk_widget_grab_focus(GTK_WIDGET(board));
    return window;
}
