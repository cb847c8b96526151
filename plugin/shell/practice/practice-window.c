#include "plugin/shell/practice/practice-window.h"

#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/core/disk/history.h"
#include "plugin/shell/practice/practice-scene.h"
#include "plugin/shell/practice/statistics-dialog.h"
#include "plugin/shell/table/replay/replay.h"
#include "plugin/shell/table/wording.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/glyph.h"

struct _PracticeWindow {
    TableWindow parent;
    const Rules *rules;
    Practice *practice;
    char *player_name;
    char *problem; /* the last one shown, which a later click must not show again */
};

G_DEFINE_FINAL_TYPE(PracticeWindow, practice_window, TABLE_TYPE_WINDOW)

const GameMenuItem practice_level_items[] = {
    {.label = N_("_Easy"), .action = "win.level::easy"},
    {.label = N_("_Medium"), .action = "win.level::medium"},
    {.label = N_("_Hard"), .action = "win.level::greedy"},
    {.label = N_("E_xpert"), .action = "win.level::expert"},
    {0},
};

static GList *windows;

static void update_player_name(PracticeWindow *self)
{
    g_autofree char *name = settings_get_player_name();
    g_free(self->player_name);
    self->player_name = g_strdup(*name ? name : C_("name", "Player"));
}

/* Until the player's first click, the terms can be changed with one click and at no cost. */
static void offer_terms(BarContent *content, PracticeTerms terms)
{
    static const char *const ACTIONS[OPPONENT_LEVELS] = {"win.level::easy", "win.level::medium",
                                                         "win.level::greedy", "win.level::expert"};
    G_STATIC_ASSERT(OPPONENT_LEVELS <= MESSAGE_BAR_BUTTONS);
    for (OpponentLevel level = 0; level < OPPONENT_LEVELS; level++) {
        content->buttons[level] =
            (BarButton){wording_level(level), ACTIONS[level], level == terms.level};
    }
    content->text = _("Play, or choose a level.");
    const GameMenuItem *variants = game_table_of(terms.rules)->variants;
    if (variants) {
        const GameMenuItem *next = &variants[(terms.variant + 1) % terms.rules->variant_count];
        content->standing[0] = (BarButton){_(next->label), next->action, FALSE};
    }
}

static void refresh(void *window)
{
    PracticeWindow *self = window;
    Scene scene = practice_scene(self->practice, self->player_name);
    gboolean under_way = practice_is_under_way(self->practice);
    table_window_show(window, &scene, practice_status(self->practice));
    game_window_enable_action(window, "resign", under_way);

    BarContent content = {0};
    if (under_way) {
        content.standing[0] = (BarButton){_("_Resign"), "win.resign", FALSE};
    } else if (scene_is_over(&scene)) {
        content.buttons[1] = (BarButton){_("Re_view"), "win.review", FALSE};
        content.buttons[2] = (BarButton){_("_New Game"), "win.new", TRUE};
    } else {
        offer_terms(&content, practice_view(self->practice)->terms);
    }
    table_window_show_strip(window, &content);
}

static void show_problem(const char *text, void *window)
{
    PracticeWindow *self = window;
    if (g_strcmp0(text, self->problem) != 0) {
        g_free(self->problem);
        self->problem = g_strdup(text);
        game_window_show_problem(window, text);
    }
}

static void on_new_game_answer(DialogAnswer answer, void *window)
{
    PracticeWindow *self = window;
    if (answer == DIALOG_ACCEPT) {
        update_player_name(self);
        practice_start(self->practice, practice_chosen_terms(self->rules));
        table_window_start_over(window);
        refresh(self);
    }
}

static void offer_new_game(PracticeWindow *self, const char *refusal)
{
    DialogQuestion question = {
        .heading = _("Start a new game?"),
        .text = _("The game under way counts as lost."),
        .accept = _("_New Game"),
        .cancel = refusal,
        .destructive = TRUE,
    };
    if (practice_is_under_way(self->practice)) {
        dialog_ask(GTK_WINDOW(self), &question, on_new_game_answer, self);
    } else {
        on_new_game_answer(DIALOG_ACCEPT, self);
    }
}

static void new_game(GSimpleAction *action, GVariant *parameter, void *window)
{
    offer_new_game(window, NULL);
}

static PracticeTerms terms_of(const PracticeWindow *self)
{
    return practice_view(self->practice)->terms;
}

static void follow_choice(PracticeWindow *self, gboolean differs)
{
    if (differs) {
        offer_new_game(self, _("_Finish This One First"));
    }
}

static void change_level(GSimpleAction *action, GVariant *value, void *window)
{
    OpponentLevel level = OPPONENT_EASY;
    if (opponent_level_parse(g_variant_get_string(value, NULL), &level, NULL)) {
        g_simple_action_set_state(action, value);
        practice_choose_level(terms_of(window).rules, level);
        follow_choice(window, level != terms_of(window).level);
    }
}

static void change_field(GSimpleAction *action, GVariant *value, void *window)
{
    const Rules *rules = terms_of(window).rules;
    guint variant = 0;
    if (rules_parse_variant(rules, g_variant_get_string(value, NULL), &variant, NULL)) {
        g_simple_action_set_state(action, value);
        practice_choose_variant(rules, variant);
        follow_choice(window, variant != terms_of(window).variant);
    }
}

static void on_resign_answer(DialogAnswer answer, void *window)
{
    if (answer == DIALOG_ACCEPT) {
        practice_resign(PRACTICE_WINDOW(window)->practice);
    }
}

static void resign(GSimpleAction *action, GVariant *parameter, void *window)
{
    DialogQuestion question = {
        .heading = _("Resign this game?"),
        .accept = _("_Resign"),
        .destructive = TRUE,
    };
    dialog_ask(window, &question, on_resign_answer, window);
}

static void show_statistics(GSimpleAction *action, GVariant *parameter, void *window)
{
    statistics_dialog_present(window, terms_of(window).rules);
}

static void choose_move(TableWindow *window, guint move)
{
    practice_move(PRACTICE_WINDOW(window)->practice, move);
}

static Record *to_record(TableWindow *window)
{
    PracticeWindow *self = PRACTICE_WINDOW(window);
    Record *record = practice_to_record(self->practice);
    Scene scene = practice_scene(self->practice, self->player_name);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        g_free(record->names[player]);
        record->names[player] = g_strdup(scene.names[player]);
    }
    record->date = g_get_real_time() / G_USEC_PER_SEC;
    return record;
}

static void add_to_history(void *window)
{
    g_autoptr(Record) record = to_record(window);
    g_autoptr(GError) error = NULL;
    char **computer = &record->names[player_other(record->own)];
    g_free(*computer);
    /* Translators: %s is a level, such as Easy. */
    *computer = g_strdup_printf(_("Computer (%s)"), wording_level(terms_of(window).level));
    if (!history_add_practice(record, &error)) {
        show_problem(error->message, window);
    }
}

static void destroy(GtkWidget *widget)
{
    PracticeWindow *self = PRACTICE_WINDOW(widget);
    windows = g_list_remove(windows, self);
    g_clear_pointer(&self->practice, practice_free);
    g_clear_pointer(&self->player_name, g_free);
    g_clear_pointer(&self->problem, g_free);
    GTK_WIDGET_CLASS(practice_window_parent_class)->destroy(widget);
}

static void practice_window_class_init(PracticeWindowClass *class)
{
    GTK_WIDGET_CLASS(class)->destroy = destroy;
    TABLE_WINDOW_CLASS(class)->choose_move = choose_move;
    TABLE_WINDOW_CLASS(class)->to_record = to_record;
}

static void practice_window_init(PracticeWindow *window)
{
}

static GtkWindow *window_new(const Rules *rules, SaveSlot *slot)
{
    PracticeTerms chosen = practice_chosen_terms(rules);
    g_autofree char *level = g_strdup_printf("'%s'", opponent_level_name(chosen.level));
    g_autofree char *field = g_strdup_printf("'%s'", chosen.rules->variants[chosen.variant].name);
    const GActionEntry actions[] = {
        {.name = "new", .activate = new_game},
        {.name = "resign", .activate = resign},
        {.name = "statistics", .activate = show_statistics},
        {.name = "level", .parameter_type = "s", .state = level, .change_state = change_level},
        {.name = "field", .parameter_type = "s", .state = field, .change_state = change_field},
    };
    PracticeWindow *self = table_window_new(PRACTICE_TYPE_WINDOW, rules);
    GameWindow *window = GAME_WINDOW(self);
    self->rules = rules;
    g_action_map_add_action_entries(game_window_get_actions(window), actions, G_N_ELEMENTS(actions),
                                    self);
    gtk_header_bar_pack_start(game_window_get_header_bar(window),
                              glyph_button_new(GLYPH_NEW, _("New game"), "win.new"));
    game_window_set_subtitle(window, _("Practice"));
    update_player_name(self);
    self->practice = practice_new(
        &(PracticeHooks){refresh, show_problem, self, PRACTICE_PAUSE_MS, add_to_history});
    practice_resume(self->practice, slot, chosen);
    windows = g_list_prepend(windows, self);
    return GTK_WINDOW(self);
}

void practice_window_present(const Rules *rules)
{
    GList *open = windows;
    while (open && PRACTICE_WINDOW(open->data)->rules != rules) {
        open = open->next;
    }
    gtk_window_present(
        open ? open->data : window_new(rules, save_slot_claim_latest(practice_saved_games(rules))));
}

void practice_window_present_on(const Rules *rules, guint variant)
{
    g_auto(GStrv) paths = save_slot_list(practice_saved_games(rules));
    SaveSlot *slot = NULL;
    for (char **path = paths; *path && !slot; path++) {
        PracticeView saved;
        if (practice_peek(*path, rules, &saved) && saved.terms.variant == variant) {
            slot = save_slot_claim(*path);
        }
    }
    practice_choose_variant(rules, variant);
    gtk_window_present(
        window_new(rules, slot ? slot : save_slot_claim_empty(practice_saved_games(rules))));
}

static void present_saved(const Rules *rules, const char *path)
{
    for (GList *each = windows; each; each = each->next) {
        if (g_str_equal(practice_get_path(PRACTICE_WINDOW(each->data)->practice), path)) {
            gtk_window_present(each->data);
            return;
        }
    }
    SaveSlot *slot = save_slot_claim(path);
    if (slot) {
        gtk_window_present(window_new(rules, slot));
    } else {
        dialog_tell(NULL, _("This game is open in another window"), NULL);
    }
}

void practice_window_open(const Rules *rules, const char *path)
{
    if (!path) {
        practice_window_present(rules);
    } else if (save_slot_belongs(practice_saved_games(rules), path)) {
        present_saved(rules, path);
    } else {
        replay_open(path);
    }
}

char *practice_window_describe_saved(const Rules *rules, const char *path)
{
    PracticeView game;
    if (!practice_peek(path, rules, &game)) {
        return NULL;
    }
    const char *level = wording_level(game.terms.level);
    guint own = game.position.standing.score[game.me];
    guint other = game.position.standing.score[player_other(game.me)];
    if (!rules->has_points) {
        /* Translators: %s is a level, such as Easy. */
        return g_strdup_printf(_("Against the computer (%s)"), level);
    }
    if (game.terms.variant > 0 && game.terms.variant == rules->small_variant) {
        /* Translators: a level, the player's score and the computer's. */
        return g_strdup_printf(_("Against the computer (%s) on the quick field, %u to %u"), level,
                               own, other);
    }
    /* Translators: a level, the player's score and the computer's. */
    return g_strdup_printf(_("Against the computer (%s), %u to %u"), level, own, other);
}
