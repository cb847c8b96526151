#include "plugin/shell/home/home-entries.h"

#include <glib/gi18n.h>

#include "base/save-slot.h"
#include "plugin/core/account.h"
#include "plugin/core/core.h"
#include "plugin/core/disk/history.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/table/games.h"

typedef struct {
    guint wanted[HOME_SECTIONS];
    HomeEntriesRead done;
    GPtrArray *problems;
    History *duels;
    History *practice;
} Reading;

static void entry_clear(void *data)
{
    HomeEntry *entry = data;
    g_free(entry->title);
    g_free(entry->detail);
    g_free(entry->result);
    g_free(entry->subject);
    g_free(entry->account);
    g_free(entry->peer);
    g_free(entry->name);
}

HomeEntry *home_entry_ref(HomeEntry *entry)
{
    return g_rc_box_acquire(entry);
}

void home_entry_unref(void *entry)
{
    g_rc_box_release_full(entry, entry_clear);
}

GPtrArray *home_entries_new(void)
{
    return g_ptr_array_new_with_free_func(home_entry_unref);
}

void home_entries_add(GPtrArray *entries, HomeEntry entry)
{
    g_ptr_array_add(entries, g_rc_box_dup(sizeof entry, &entry));
}

/* Isolated, so that a name in a right-to-left script cannot reorder the words around it. */
static char *describe_person(const char *name, const char *address)
{
    if (!name || !*name)
        return g_strdup(address ? address : "?");
    return address ? g_strdup_printf("\u2068%s\u2069 (%s)", name, address) : g_strdup(name);
}

char *home_describe_date(gint64 seconds)
{
    g_autoptr(GDateTime) date = seconds > 0 ? g_date_time_new_from_unix_local(seconds) : NULL;
    /* Translators: a date and time, as for strftime: "3 Jan 2027, 18:05". */
    // xgettext:no-c-format
    return date ? g_date_time_format(date, _("%-d %b %Y, %H:%M")) : NULL;
}

static void add_saved_games(GPtrArray *entries, const Game *game)
{
    g_auto(GStrv) paths = game->saved_games ? save_slot_list(game->saved_games) : NULL;
    for (char **path = paths; path && *path; path++) {
        char *progress = game->describe_saved(*path);
        if (progress)
            home_entries_add(entries, (HomeEntry){
                                          .section = HOME_UNFINISHED,
                                          .title = g_strdup(_(game->title)),
                                          .detail = progress,
                                          .action = HOME_RESUME,
                                          .game = game,
                                          .subject = g_strdup(*path),
                                      });
    }
}

static void add_kept_challenge(GPtrArray *entries, const UnfinishedDuel *duel)
{
    g_autofree char *terms = game_terms_describe_with_game(&duel->terms);
    g_autofree char *when = g_strdup_printf(
        /* Translators: the player's own address. */
        _("It rings by itself from the chat client of %s, once you are both online."),
        duel->account);
    home_entries_add(entries, (HomeEntry){
                                  .section = HOME_UNFINISHED,
                                  .title = g_strdup_printf(_("Challenge to %s"), duel->peer),
                                  .detail = g_strjoin("\n", terms, when, NULL),
                                  .action = HOME_CANCEL,
                                  .account = g_strdup(duel->account),
                                  .peer = g_strdup(duel->peer),
                                  .subject = g_strdup(duel->path),
                              });
}

static void add_open_series(GPtrArray *entries, const UnfinishedDuel *duel)
{
    g_autofree char *person = describe_person(duel->peer_name, duel->peer);
    home_entries_add(entries,
                     (HomeEntry){
                         .section = HOME_UNFINISHED,
                         .title = g_strdup_printf(_("Series with %s"), person),
                         /* Translators: the player's own address. */
                         .detail = g_strdup_printf(
                             _("To play the next game, challenge them in the chat client of %s."),
                             duel->account),
                         .result = g_strdup_printf(_("Best of %u"), duel->terms.best_of),
                         .account = g_strdup(duel->account),
                         .peer = g_strdup(duel->peer),
                         .name = g_strdup(duel->peer_name),
                     });
}

/* The address of an account that is online here, or of the first such for NULL; or else NULL. */
static const char *find_online(const char *wanted)
{
    g_autoptr(GPtrArray) accounts = app_get_core() ? core_list_online(app_get_core()) : NULL;
    for (guint i = 0; accounts && i < accounts->len; i++) {
        const char *address = account_address(accounts->pdata[i]);
        if (!wanted || g_str_equal(address, wanted))
            return address;
    }
    return NULL;
}

/* A game that is awake knows better than its file. */
static gboolean is_own_turn(const UnfinishedDuel *duel)
{
    Core *core = app_get_core();
    Match *awake = core ? core_find_match(core, duel->account, MATCH_PLAYING, duel->peer) : NULL;
    return awake ? duel_turn(match_duel(awake)) == match_view(awake)->me : duel->is_own_turn;
}

static void add_unfinished_duel(GPtrArray *entries, const UnfinishedDuel *duel)
{
    g_autofree char *person = describe_person(duel->peer_name, duel->peer);
    g_autofree char *moves =
        g_strdup_printf(ngettext("%u move", "%u moves", duel->clicks), duel->clicks);
    g_autofree char *game = g_strjoin(" · ", rules_title(duel->terms.rules), moves, NULL);
    gboolean is_here = find_online(duel->account) != NULL;
    g_autofree char *elsewhere = g_strdup_printf(
        /* Translators: the player's own address. */
        _("It goes on by itself in the chat client of %s, once you are both online."),
        duel->account);
    home_entries_add(entries, (HomeEntry){
                                  .section = is_own_turn(duel) ? HOME_YOUR_TURN : HOME_UNFINISHED,
                                  .title = g_strdup_printf(_("Duel with %s"), person),
                                  .detail = g_strjoin("\n", game, is_here ? NULL : elsewhere, NULL),
                                  .action = is_here ? HOME_PLAY_DUEL : HOME_NO_ACTION,
                                  .account = g_strdup(duel->account),
                                  .peer = g_strdup(duel->peer),
                                  .name = g_strdup(duel->peer_name),
                              });
}

static void add_score(void *data, void *entries)
{
    const HeadToHead *score = data;
    /* Translators: how many duels with one opponent ended each way. */
    g_autofree char *tally =
        g_strdup_printf(_("Won: %u, drawn: %u, lost: %u"), score->won, score->drawn, score->lost);
    home_entries_add(entries,
                     (HomeEntry){
                         .section = HOME_HEAD_TO_HEAD,
                         .title = describe_person(score->name, score->opponent),
                         .detail = score->disputed == 0
                                       ? g_steal_pointer(&tally)
                                       /* Translators: follows "Won: 3, drawn: 0, lost: 1". */
                                       : g_strdup_printf(ngettext("%s (%u result is disputed)",
                                                                  "%s (%u results are disputed)",
                                                                  score->disputed),
                                                         tally, score->disputed),
                         .action = HOME_CHALLENGE,
                         .account = g_strdup(find_online(NULL)),
                         .peer = g_strdup(score->opponent),
                         .name = g_strdup(score->name),
                     });
}

static const char *describe_outcome(const Record *record)
{
    Outcome outcome = record->outcome;
    if (outcome.ending == ENDING_NONE || record->own == PLAYER_NONE)
        return NULL;
    if (outcome.disputed)
        return C_("a duel's result", "Disputed");
    if (outcome.ending == ENDING_LAPSE)
        return C_("a duel's result", "Lapsed");
    if (outcome.winner == PLAYER_NONE)
        return C_("a duel's result", "Draw");
    return outcome.winner == record->own ? C_("a duel's result", "Won")
                                         : C_("a duel's result", "Lost");
}

/* "Won 26 : 11", with the player's own score first. */
static char *describe_result(const FinishedGame *game)
{
    const char *outcome = describe_outcome(game->record);
    Player own = game->record->own == PLAYER_B ? PLAYER_B : PLAYER_A;
    if (!game->has_score || !game->record->rules->has_points)
        return g_strdup(outcome);
    return g_strdup_printf("%s%s%u : %u", outcome ? outcome : "", outcome ? " " : "",
                           game->score[own], game->score[player_other(own)]);
}

/* When it was played, and whatever the score does not tell. */
static char *describe_circumstances(const Record *record)
{
    g_autofree char *date = home_describe_date(record->date);
    g_autofree char *variant =
        g_utf8_strdown(_(record->rules->variants[record->variant].description), -1);
    const char *parts[] = {
        rules_title(record->rules),
        date,
        record->variant > 0 ? variant : NULL,
        record->outcome.ending == ENDING_RESIGN ? _("by resignation") : NULL,
        record->outcome.ending == ENDING_CLAIM ? _("on time") : NULL,
        record->outcome.ending == ENDING_FAULT ? _("by forfeit") : NULL,
    };
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i])
            g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", parts[i]);
    }
    return g_string_free(text, text->len == 0);
}

static void add_finished(GPtrArray *entries, HomeSection section, const History *history)
{
    for (guint i = 0; i < history->newest->len; i++) {
        const FinishedGame *finished = history->newest->pdata[i];
        const Record *record = finished->record;
        const GameTable *table = game_table_of(record->rules);
        const Game *game = game_of(record->rules);
        home_entries_add(
            entries, (HomeEntry){
                         .section = section,
                         .title = record->own == PLAYER_NONE
                                      ? g_strjoin(" – ", record->names[0], record->names[1], NULL)
                                      : describe_person(record->names[player_other(record->own)],
                                                        record->opponent),
                         .detail = describe_circumstances(record),
                         .result = describe_result(finished),
                         .action = table && table->review ? HOME_REVIEW : HOME_NO_ACTION,
                         .game = game,
                         .subject = g_strdup(finished->path),
                     });
    }
}

static void reading_free(void *data)
{
    Reading *reading = data;
    g_ptr_array_unref(reading->problems);
    history_free(reading->duels);
    history_free(reading->practice);
    g_free(reading);
}

static void read_records(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    Reading *reading = data;
    reading->duels =
        history_read(HISTORY_DUELS, reading->wanted[HOME_FINISHED] + 1, reading->problems);
    reading->practice =
        history_read(HISTORY_PRACTICE, reading->wanted[HOME_PRACTICE] + 1, reading->problems);
    g_task_return_boolean(task, TRUE);
}

static void word_records(GObject *source, GAsyncResult *result, void *data)
{
    const Reading *reading = data;
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    g_autoptr(GPtrArray) entries = home_entries_new();
    const GPtrArray *scores = reading->duels->head_to_head;
    for (guint i = 0; i < MIN(scores->len, reading->wanted[HOME_HEAD_TO_HEAD] + 1); i++)
        add_score(scores->pdata[i], entries);
    add_finished(entries, HOME_FINISHED, reading->duels);
    add_finished(entries, HOME_PRACTICE, reading->practice);
    reading->done(entries, reading->problems);
}

void home_entries_add_unfinished(GPtrArray *entries, GPtrArray *problems)
{
    static void (*const adders[])(GPtrArray * entries, const UnfinishedDuel *duel) = {
        [UNFINISHED_DUEL] = add_unfinished_duel,
        [UNFINISHED_SERIES] = add_open_series,
        [UNFINISHED_CHALLENGE] = add_kept_challenge,
    };
    for (const Game *const *game = app_get_games(); *game; game++)
        add_saved_games(entries, *game);
    g_autoptr(GPtrArray) unfinished = history_unfinished(problems);
    for (guint i = 0; i < unfinished->len; i++) {
        const UnfinishedDuel *duel = unfinished->pdata[i];
        adders[duel->kind](entries, duel);
    }
}

void home_entries_read_records(const guint wanted[HOME_SECTIONS], GCancellable *cancellable,
                               HomeEntriesRead done)
{
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){.done = done, .problems = g_ptr_array_new_with_free_func(g_free)};
    memcpy(reading->wanted, wanted, sizeof reading->wanted);
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, word_records, reading);
    g_task_set_task_data(task, reading, reading_free);
    g_task_run_in_thread(task, read_records);
}

gboolean home_entry_equal(const HomeEntry *a, const HomeEntry *b)
{
    return g_str_equal(a->title, b->title) && g_strcmp0(a->detail, b->detail) == 0 &&
           g_strcmp0(a->result, b->result) == 0 && a->action == b->action &&
           g_strcmp0(a->subject, b->subject) == 0 && g_strcmp0(a->account, b->account) == 0;
}
