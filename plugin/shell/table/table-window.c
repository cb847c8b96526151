#include "plugin/shell/table/table-window.h"

#include <glib/gi18n.h>

#include "plugin/core/practice/practice-store.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/desktop/sound.h"
#include "plugin/shell/table/replay/export.h"
#include "plugin/shell/table/ticker.h"
#include "plugin/shell/table/wording.h"
#include "plugin/shell/window/screen.h"

#define SIDE_HEIGHT_BENEATH 120

typedef struct {
    GtkWidget *box;
    DuelTable *table;
    GtkWidget *message_bar;
    char *name;
    char *title; /* the name with the turn */
    guint clock_timer;

    /* The clicks that led to the field on show, or the last few of them. */
    Move history[MAX_MOVES];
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
    } else if (scene->run > 0) {
        gboolean is_mine = scene->position.last_by == scene->me || is_onlooker;
        sound_play_higher(is_mine ? SOUND_SCORE : SOUND_CONCEDE, scene->run - 1);
    } else {
        sound_play(scene_is_my_turn(scene) ? SOUND_TURN : SOUND_MOVE);
    }
}

static char *describe_last_move(const Scene *scene, Player reader)
{
    return scene->position.last_move != NO_MOVE ? scene_table(scene)->describe_move(scene, reader)
                                                : NULL;
}

static gboolean tell(void *window)
{
    TableWindowPrivate *self = private_of(window);
    const Scene *scene = duel_table_get_scene(self->table);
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
        g_autofree char *move = describe_last_move(scene, PLAYER_NONE);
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
static void follow_history(TableWindow *window, const Position *position)
{
    TableWindowPrivate *self = private_of(window);
    const Position *shown = &duel_table_get_scene(self->table)->position;
    if (position->moves == shown->moves && position->last_move == shown->last_move) {
        return;
    }
    if (position->moves != shown->moves + 1) {
        g_autoptr(Record) record = position->moves > 1 && has_record(window)
                                       ? TABLE_WINDOW_GET_CLASS(window)->to_record(window)
                                       : NULL;
        self->history_length = 0;
        if (record && record->count >= position->moves) {
            self->history_length = position->moves - 1;
            memcpy(self->history, record->moves, self->history_length * sizeof(Move));
        }
    }
    if (position->last_move != NO_MOVE) {
        self->history[self->history_length++] = (Move)position->last_move;
    }
}

static Scene with_history(TableWindow *window, const Scene *scene)
{
    TableWindowPrivate *self = private_of(window);
    Scene whole = *scene;
    follow_history(window, &scene->position);
    whole.history = self->history;
    whole.history_length = self->history_length;
    return whole;
}

void table_window_show_silently(TableWindow *window, const Scene *scene)
{
    Scene whole = with_history(window, scene);
    duel_table_show(private_of(window)->table, &whole);
}

gboolean table_window_hurry_result(TableWindow *window, const Scene *scene)
{
    DuelTable *table = private_of(window)->table;
    const Scene *shown = duel_table_get_scene(table);
    if (shown->pending_move == NO_MOVE || scene->position.moves <= shown->position.moves) {
        return FALSE;
    }
    Scene whole = with_history(window, scene);
    duel_table_show_cells(table, &whole);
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

DuelTable *table_window_get_table(TableWindow *window)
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
                                : wording_turn(scene->names[scene->position.standing.turn]);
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
    const Scene *scene = duel_table_get_scene(self->table);
    g_clear_handle_id(&self->clock_timer, g_source_remove);
    self->clock_timer = ticker_add(scene->deadline, scene->clock, on_second, window);
}

static void on_second(void *window)
{
    TableWindowPrivate *self = private_of(window);
    const Scene *scene = duel_table_get_scene(self->table);
    gboolean was_short = scene_time_is_short(scene);
    self->clock_timer = 0;
    duel_table_tick(self->table);
    wind_clock(window);
    if (!scene_is_my_turn(scene) || !scene_time_is_short(scene) || scene->seconds_left == 0) {
        return;
    }
    sound_play(SOUND_TICK);
    if (!was_short) {
        g_autofree char *warning = wording_seconds_left(scene->seconds_left);
        announce(window, warning);
        notify_player(window, _("Your turn"), warning);
    }
}

void table_window_show(TableWindow *window, const Scene *scene, const char *status)
{
    TableWindowPrivate *self = private_of(window);
    gboolean over = scene_is_over(scene);
    gboolean moved = scene->position.moves > self->clicks;
    table_window_show_silently(window, scene);
    duel_table_show_result(self->table);
    show_turn_in_title(window, scene);
    wind_clock(window);
    game_window_enable_action(GAME_WINDOW(window), "review",
                              over && has_record(window) && scene_table(scene)->review);
    game_window_enable_action(GAME_WINDOW(window), "export", over && has_record(window));

    if (moved) {
        g_autofree char *move = describe_last_move(scene, scene->me);
        say(self, move);
    }
    if (g_strcmp0(status, self->status) != 0) {
        g_free(self->status);
        self->status = g_strdup(status);
        say(self, status);
    }
    self->sound_due |= self->started && (moved || over != self->over);
    self->started = TRUE;
    self->clicks = scene->position.moves;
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
        gtk_widget_grab_focus(GTK_WIDGET(duel_table_get_board(self->table)));
    }
}

static void drop_review(BarContent *content)
{
    for (int index = 0; index < MESSAGE_BAR_BUTTONS; index++) {
        if (g_strcmp0(content->buttons[index].action, "win.review") == 0) {
            content->buttons[index] = (BarButton){0};
        }
    }
}

void table_window_show_strip(TableWindow *window, const BarContent *content)
{
    TableWindowPrivate *self = private_of(window);
    const Scene *scene = duel_table_get_scene(self->table);
    BarContent whole = *content;
    g_autofree char *supplied = NULL;
    if (!content->heading && !content->text && !scene_is_over(scene)) {
        whole.text = supplied = scene->position.last_move != NO_MOVE
                                    ? describe_last_move(scene, scene->me)
                                    : scene_table(scene)->describe_goal(&scene->position);
    }
    if (!scene_table(scene)->review) {
        drop_review(&whole);
    }
    duel_message_bar_show(DUEL_MESSAGE_BAR(self->message_bar), self->status, &whole);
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
                                       GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
                                       "propagate-natural-width", TRUE, "hexpand", FALSE, NULL);
    GtkWidget *both = gtk_widget_get_parent(private_of(window)->box);
    gtk_widget_set_size_request(scroller, -1, SIDE_HEIGHT_BENEATH);
    g_object_set(widget, "margin", 10, NULL);
    gtk_container_add(GTK_CONTAINER(scroller), widget);
    gtk_container_add(GTK_CONTAINER(both), scroller);
    gtk_widget_show_all(scroller);
}

static void go_to_last_move(GSimpleAction *action, GVariant *parameter, void *window)
{
    DuelTable *table = private_of(window)->table;
    const GameTable *game = scene_table(duel_table_get_scene(table));
    if (game->board_go_to_last_move) {
        game->board_go_to_last_move(duel_table_get_board(table));
    }
}

static void read_score(GSimpleAction *action, GVariant *parameter, void *window)
{
    const Scene *scene = duel_table_get_scene(private_of(window)->table);
    const GameTable *game = scene_table(scene);
    g_autofree char *score = scene_points(scene) ? wording_score(scene_points(scene), scene->names)
                                                 : g_strdup(private_of(window)->status);
    g_autofree char *left = game->describe_left ? game->describe_left(&scene->position) : NULL;
    g_autofree char *all = left ? g_strjoin("\n", score, left, scene->tally, NULL)
                                : g_strjoin("\n", score, scene->tally, NULL);
    announce(window, all);
}

static void review(GSimpleAction *action, GVariant *parameter, void *window)
{
    Record *record = TABLE_WINDOW_GET_CLASS(window)->to_record(window);
    game_table_of(record->rules)->review(record);
}

static void export(GSimpleAction *action, GVariant *parameter, void *window)
{
    g_autoptr(Record) record = TABLE_WINDOW_GET_CLASS(window)->to_record(window);
    export_record(window, record);
}

static void on_move_chosen(TableWindow *window, guint move)
{
    TABLE_WINDOW_GET_CLASS(window)->choose_move(window, move);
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

void *table_window_new(GType type, const Rules *rules)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "last-move", .activate = go_to_last_move},
        {.name = "read-score", .activate = read_score},
        {.name = "review", .activate = review},
        {.name = "export", .activate = export},
    };
    GameWindow *window = g_object_new(type, "game", game_of(rules), NULL);
    TableWindowPrivate *self = private_of(window);
    g_action_map_add_action_entries(game_window_get_actions(window), ACTIONS, G_N_ELEMENTS(ACTIONS),
                                    window);
    self->table = DUEL_TABLE(duel_table_new(rules, game_window_take_problem_bar(window)));
    /* Or the first subtitle would move the board. */
    gtk_header_bar_set_has_subtitle(game_window_get_header_bar(window), TRUE);
    self->message_bar = duel_message_bar_new();
    self->box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_container_add(GTK_CONTAINER(self->box), GTK_WIDGET(self->table));
    gtk_container_add(GTK_CONTAINER(self->box), self->message_bar);
    GtkWidget *with_side = screen_row_new(0);
    gtk_container_add(GTK_CONTAINER(with_side), self->box);
    game_window_set_content(window, with_side);
    game_window_remember_size(window, practice_name(rules, ""), 800, 660);

    GtkWidget *board = duel_table_get_board(self->table);
    g_signal_connect_swapped(board, "move-chosen", G_CALLBACK(on_move_chosen), window);
    gtk_widget_grab_focus(GTK_WIDGET(board));
    return window;
}
