#include "plugin/shell/app/home-entries.h"

#include <glib/gi18n.h>

#include "base/save-slot.h"
#include "base/state-file.h"
#include "plugin/core/disk/history.h"
#include "plugin/shell/app/app.h"

#define DUEL_GAME "minefield"

static void entry_free(void *data)
{
    HomeEntry *entry = data;
    g_free(entry->title);
    g_free(entry->detail);
    g_free(entry->result);
    g_free(entry->path);
    g_free(entry);
}

static void add(GPtrArray *entries, HomeEntry entry)
{
    g_ptr_array_add(entries, g_memdup2(&entry, sizeof entry));
}

/* Isolated, so that a name in a right-to-left script cannot reorder the words around it. */
static char *describe_person(const char *name, const char *address)
{
    if (!name || !*name)
        return g_strdup(address ? address : "?");
    return address ? g_strdup_printf("\u2068%s\u2069 (%s)", name, address) : g_strdup(name);
}

static char *describe_date(gint64 seconds)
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
            add(entries, (HomeEntry){
                             .section = HOME_UNFINISHED,
                             .title = g_strdup(_(game->title)),
                             .detail = progress,
                             .action = _("Resume"),
                             .game = game,
                             .path = g_strdup(*path),
                         });
    }
}

static void add_solo_games(GPtrArray *entries, GPtrArray *problems)
{
    g_free(state_file_take_damage());
    for (const Game *const *each = app_get_games(); *each; each++) {
        const Game *game = *each;
        add_saved_games(entries, game);
        g_autofree char *progress = game->describe_unfinished ? game->describe_unfinished() : NULL;
        char *damage = state_file_take_damage();
        if (damage)
            g_ptr_array_add(problems, damage);
        else if (progress)
            add(entries, (HomeEntry){
                             .section = HOME_UNFINISHED,
                             .title = g_strdup(_(game->title)),
                             .detail = g_steal_pointer(&progress),
                             .action = _("Resume"),
                             .game = game,
                         });
    }
}

static void add_unfinished_duel(void *data, void *entries)
{
    const UnfinishedDuel *duel = data;
    g_autofree char *person = describe_person(duel->peer_name, duel->peer);
    add(entries,
        (HomeEntry){
            .section = HOME_UNFINISHED,
            .title = g_strdup_printf(_("Duel with %s"), person),
            /* Translators: the player's own address. */
            .detail = g_strdup_printf(_("It goes on by itself in the chat client of %s, "
                                        "once you are both online."),
                                      duel->account),
            .result = g_strdup_printf(ngettext("%u move", "%u moves", duel->clicks), duel->clicks),
        });
}

static void add_score(void *data, void *entries)
{
    const HeadToHead *score = data;
    /* Translators: how many duels with one opponent ended each way. */
    g_autofree char *tally =
        g_strdup_printf(_("Won: %u, drawn: %u, lost: %u"), score->won, score->drawn, score->lost);
    add(entries, (HomeEntry){
                     .section = HOME_HEAD_TO_HEAD,
                     .title = describe_person(score->name, score->opponent),
                     .detail = score->disputed == 0
                                   ? g_steal_pointer(&tally)
                                   /* Translators: follows "Won: 3, drawn: 0, lost: 1". */
                                   : g_strdup_printf(ngettext("%s (%u result is disputed)",
                                                              "%s (%u results are disputed)",
                                                              score->disputed),
                                                     tally, score->disputed),
                     .result = g_strdup_printf("%u : %u", score->won, score->lost),
                 });
}

static const char *describe_outcome(const Record *record)
{
    Outcome outcome = record->outcome;
    if (outcome.ending == ENDING_NONE || record->own == PLAYER_NONE)
        return NULL;
    if (outcome.disputed)
        return C_("a duel's result", "Disputed");
    if (outcome.winner == PLAYER_NONE)
        return C_("a duel's result", "Draw");
    return outcome.winner == record->own ? C_("a duel's result", "Won")
                                         : C_("a duel's result", "Lost");
}

static void add_finished_duel(void *data, void *entries)
{
    const FinishedDuel *duel = data;
    const Record *record = duel->record;
    const Game *game = app_find_game(DUEL_GAME);
    add(entries, (HomeEntry){
                     .section = HOME_FINISHED,
                     .title = record->own == PLAYER_NONE
                                  ? g_strjoin(" – ", record->names[0], record->names[1], NULL)
                                  : describe_person(record->names[player_other(record->own)],
                                                    record->opponent),
                     .detail = describe_date(record->date),
                     .result = g_strdup(describe_outcome(record)),
                     .action = game ? _("Replay") : NULL,
                     .game = game,
                     .path = g_strdup(duel->path),
                 });
}

GPtrArray *home_entries_read(GPtrArray *problems)
{
    GPtrArray *entries = g_ptr_array_new_with_free_func(entry_free);
    add_solo_games(entries, problems);
    g_autoptr(GPtrArray) unfinished = history_unfinished(problems);
    g_autoptr(GPtrArray) finished = history_finished(problems);
    g_autoptr(GPtrArray) scores = history_head_to_head(finished);
    g_ptr_array_foreach(unfinished, add_unfinished_duel, entries);
    g_ptr_array_foreach(scores, add_score, entries);
    g_ptr_array_foreach(finished, add_finished_duel, entries);
    return entries;
}

gboolean home_entries_equal(const GPtrArray *some, const GPtrArray *others)
{
    gboolean equal = some->len == others->len;
    for (guint i = 0; equal && i < some->len; i++) {
        const HomeEntry *a = some->pdata[i];
        const HomeEntry *b = others->pdata[i];
        equal = g_str_equal(a->title, b->title) && g_strcmp0(a->detail, b->detail) == 0 &&
                g_strcmp0(a->result, b->result) == 0 && g_strcmp0(a->path, b->path) == 0;
    }
    return equal;
}
