#include "plugin/shell/table/replay/replay.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "plugin/shell/table/games.h"
#include "plugin/shell/table/replay/replay-file.h"
#include "plugin/shell/window/dialog.h"

static gboolean text_option;
static gboolean review_option;

static const GOptionEntry REPLAY_OPTIONS[] = {
    {"text", 0, 0, G_OPTION_ARG_NONE, &text_option,
     N_("Print the last board and the result, with no window"), NULL},
    {"review", 0, 0, G_OPTION_ARG_NONE, &review_option,
     N_("With --text, print a verdict on each move instead"), NULL},
    {0},
};

static void set_no_review(const Record *record, GError **error)
{
    /* Translators: %s is the name of a game. */
    g_set_error(error, RECORD_ERROR, RECORD_ERROR_INVALID, _("%s cannot be replayed in this way."),
                rules_title(record->rules));
}

void replay_refuse(const GError *error)
{
    g_printerr("%s\n", error->message);
    dialog_tell(NULL, _("This game cannot be reviewed"), error->message);
}

char *replay_title(const Record *record)
{
    return record->own != PLAYER_NONE
               ? g_strdup_printf(_("Review: your game against %s"),
                                 record->names[player_other(record->own)])
               : g_strdup_printf(_("Review: %s against %s"), record->names[PLAYER_A],
                                 record->names[PLAYER_B]);
}

void replay_show(Record *record)
{
    g_autoptr(Record) owned = record;
    const GameTable *game = game_table_of(record->rules);
    if (game && game->review) {
        game->review(g_steal_pointer(&owned));
        return;
    }
    g_autoptr(GError) error = NULL;
    set_no_review(record, &error);
    replay_refuse(error);
}

void replay_open(const char *path)
{
    g_autoptr(GError) error = NULL;
    Record *record = replay_load(path, &error);
    if (record)
        replay_show(record);
    else
        replay_refuse(error);
}

static char *record_text(const Record *record, gboolean review, GError **error)
{
    const GameTable *game = game_table_of(record->rules);
    if (game && game->record_text)
        return game->record_text(record, review, error);
    set_no_review(record, error);
    return NULL;
}

static int run_replay(char **arguments)
{
    if (text_option)
        return replay_print(arguments[0], review_option, record_text);
    if (!app_need_display())
        return EXIT_FAILURE;
    replay_open(arguments[0]);
    return EXIT_SUCCESS;
}

const GameCommand replay_commands[] = {
    {
        .name = "replay",
        .arguments = N_("FILE"),
        .summary = N_("Review a game from its .duel record"),
        .options = REPLAY_OPTIONS,
        .min_arguments = 1,
        .max_arguments = 1,
        .run = run_replay,
    },
    {0},
};
