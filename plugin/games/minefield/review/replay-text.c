#include "plugin/games/minefield/review/replay-text.h"

#include "plugin/games/minefield/review/verdict-words.h"
#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/table/narration.h"

static void add_last_field(GString *text, const GArray *fields)
{
    const Field *field = &g_array_index(fields, Field, fields->len - 1);
    g_autofree char *rows = field_to_text(field);
    g_string_append_printf(text, "%sA %u B %u\n", rows, field->score[PLAYER_A],
                           field->score[PLAYER_B]);
}

static void add_verdicts(GString *text, const GArray *fields)
{
    g_autoptr(Verdicts) verdicts = verdicts_new(fields, NULL);
    for (guint click = 1; click <= verdicts->clicks; click++) {
        const Verdict *verdict = &verdicts->verdicts[click - 1];
        const Field *field = &g_array_index(fields, Field, click);
        g_autofree char *cell = narration_cell_name(field, verdict->cell);
        g_autofree char *reason = verdict_words_reason(verdict, field);
        g_string_append_printf(
            text, "%-3u %c %-3s %-10s %3d%% %3d%%%s%s\n", click, player_letter(verdict->player),
            cell, verdict_words_keyword(verdict->grade), verdict_points(verdict->best_chance),
            verdict_points(verdict->chance), reason ? "  " : "", reason ? reason : "");
    }
}

char *replay_text(const Record *record, gboolean review, GError **error)
{
    g_autoptr(GArray) fields = minefield_replay(record, NULL, error);
    if (!fields)
        return NULL;
    GString *text = g_string_new(NULL);
    (review ? add_verdicts : add_last_field)(text, fields);
    return g_string_free(text, FALSE);
}
