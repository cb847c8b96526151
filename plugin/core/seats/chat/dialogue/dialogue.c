/* What a dialogue keeps from one run to the next. */
#include "plugin/core/seats/chat/dialogue/dialogue-internal.h"

#define KEY_ASKED_AT "asked-at"
#define KEY_SUGGESTED_AT "suggested-at"
#define KEY_SUGGESTION "suggestion"
#define KEY_ANSWER "answer"
#define KEY_REPORT "report"

/* Every one is an int. A key that is missing keeps its value from before. */
static const struct {
    const char *key;
    gsize offset;
} numbers[] = {
    {"wants-text", offsetof(Dialogue, wants_text)},
    {"told-rules", offsetof(Dialogue, told.rules)},
    {"told-how-to-move", offsetof(Dialogue, told.how_to_move)},
    {"told-clicks", offsetof(Dialogue, told.clicks)},
    {"told-draw-offer", offsetof(Dialogue, told.draw_offer)},
    {"told-end", offsetof(Dialogue, told.end)},
    {"interrupted", offsetof(Dialogue, is_interrupted)},
    {"hinted", offsetof(Dialogue, hinted)},
};

static char *load_text(GKeyFile *file, const char *group, const char *key)
{
    g_autofree char *text = g_key_file_get_string(file, group, key, NULL);
    return text && *text ? g_steal_pointer(&text) : NULL;
}

Dialogue *dialogue_load(GKeyFile *file, const char *group, Player guest, gboolean in_public,
                        gint64 moved_at)
{
    Dialogue *dialogue = g_new(Dialogue, 1);
    *dialogue =
        (Dialogue){.guest = guest,
                   .in_public = in_public,
                   .told = {.clicks = -1, .draw_offer = -1},
                   .hinted = -1,
                   .log = heard_log_load(file, group, moved_at),
                   .asked_at = g_key_file_get_int64(file, group, KEY_ASKED_AT, NULL),
                   .suggestion = load_text(file, group, KEY_SUGGESTION),
                   .suggested_at = g_key_file_get_int64(file, group, KEY_SUGGESTED_AT, NULL),
                   .answer = load_text(file, group, KEY_ANSWER),
                   .report = load_text(file, group, KEY_REPORT)};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (g_key_file_has_key(file, group, numbers[i].key, NULL))
            G_STRUCT_MEMBER(int, dialogue, numbers[i].offset) =
                g_key_file_get_integer(file, group, numbers[i].key, NULL);
    }
    /* 0.2.0 noted what it had told, but not when. */
    if (!g_key_file_has_key(file, group, KEY_ASKED_AT, NULL) &&
        (dialogue->told.rules || dialogue->told.clicks >= 0))
        dialogue->asked_at = MAX(moved_at, NOT_ASKED + 1);
    return dialogue;
}

void dialogue_save(const Dialogue *dialogue, GKeyFile *file, const char *group)
{
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_key_file_set_integer(file, group, numbers[i].key,
                               G_STRUCT_MEMBER(int, dialogue, numbers[i].offset));
    g_key_file_set_int64(file, group, KEY_ASKED_AT,
                         dialogue->asked_at != NOT_ASKED ? dialogue->asked_at
                                                         : dialogue->asking_since);
    g_key_file_set_int64(file, group, KEY_SUGGESTED_AT, dialogue->suggested_at);
    g_key_file_set_string(file, group, KEY_SUGGESTION,
                          dialogue->suggestion ? dialogue->suggestion : "");
    g_key_file_set_string(file, group, KEY_REPORT, dialogue->report ? dialogue->report : "");
    g_key_file_set_string(file, group, KEY_ANSWER, dialogue->answer ? dialogue->answer : "");
    heard_log_save(dialogue->log, file, group);
}

void dialogue_follow(Dialogue *dialogue, const Dialogue *last)
{
    dialogue->wants_text = last->wants_text;
    dialogue->told.how_to_move = last->told.how_to_move;
    heard_log_follow(dialogue->log, last->log);
    dialogue->dirty = TRUE;
}

void dialogue_free(Dialogue *dialogue)
{
    heard_log_free(dialogue->log);
    g_queue_clear_full(&dialogue->inbox, g_free);
    g_free(dialogue->suggestion);
    g_free(dialogue->report);
    g_free(dialogue->answer);
    g_free(dialogue);
}

Circumstances *dialogue_circumstances(Dialogue *dialogue)
{
    return &dialogue->circumstances;
}

gboolean dialogue_needs_storing(const Dialogue *dialogue)
{
    return dialogue->dirty;
}

void dialogue_stored(Dialogue *dialogue)
{
    dialogue->dirty = FALSE;
}
