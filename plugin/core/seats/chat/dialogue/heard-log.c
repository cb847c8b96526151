#include "plugin/core/seats/chat/dialogue/heard-log.h"

#include <string.h>

/* What is older than these is known by its time. */
#define REMEMBERED_LINES 32
#define DIGEST_DIGITS 16
/* A counter is never this long, and a UUID always is. */
#define UNIQUE_ID_LENGTH 20
/* Nobody logs in anew and types the same word again within this. */
#define REPEAT_TIME 2000
#define STAMP_UNIT 1000

#define KEY_LINES "heard"
#define KEY_HORIZON "heard-since"

typedef struct {
    guint64 id;
    guint64 origin_id;
    guint64 text; /* 0 in the files of 0.2.0, which kept one id and no more */
    gint64 sent_at;
    gboolean was_played;
} Entry;

struct HeardLog {
    GArray *entries; /* oldest first */
    gint64 horizon;
};

static guint64 digest(const char *text)
{
    if (!text)
        return 0;
    g_autofree char *digits = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digits[DIGEST_DIGITS] = '\0';
    return g_ascii_strtoull(digits, NULL, 16);
}

gboolean line_is_unproven(const ChatLine *line)
{
    return line->kind == PEER_OCCUPANT && line->sent_at != 0;
}

LineMark line_mark_of(const ChatLine *line, gint64 now)
{
    return (LineMark){
        .id = digest(line->id),
        .origin_id = digest(line->origin_id),
        .replaces = digest(line->replaces),
        .text = digest(line->text),
        .sent_at = line->sent_at ? MIN(line->sent_at, now) : now,
        .has_waited = line->sent_at != 0,
        .is_unproven = line_is_unproven(line),
        .has_unique_id = line->origin_id && strlen(line->origin_id) >= UNIQUE_ID_LENGTH,
    };
}

gboolean line_mark_is_before(const LineMark *mark, gint64 time)
{
    gboolean is_rounded = mark->has_waited && mark->sent_at % STAMP_UNIT == 0;
    return mark->sent_at + (is_rounded ? STAMP_UNIT - 1 : 0) < time;
}

static Entry parse_entry(const char *text)
{
    guint64 numbers[5] = {0};
    g_auto(GStrv) parts = g_strsplit(text, " ", G_N_ELEMENTS(numbers));
    for (gsize i = 0; parts[i]; i++)
        numbers[i] = g_ascii_strtoull(parts[i], NULL, 16);
    return (Entry){.id = numbers[0],
                   .origin_id = numbers[2] ? numbers[1] : numbers[0],
                   .text = numbers[2],
                   .sent_at = (gint64)MIN(numbers[3], G_MAXINT64 / 2),
                   .was_played = numbers[4] || !numbers[2]};
}

HeardLog *heard_log_load(GKeyFile *file, const char *group, gint64 begun_at)
{
    HeardLog *log = g_new(HeardLog, 1);
    log->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    log->horizon = g_key_file_has_key(file, group, KEY_HORIZON, NULL)
                       ? g_key_file_get_int64(file, group, KEY_HORIZON, NULL)
                       : begun_at - HEARD_CLOCK_SLACK;
    g_auto(GStrv) lines = g_key_file_get_string_list(file, group, KEY_LINES, NULL, NULL);
    for (gsize i = 0; lines && lines[i] && i < REMEMBERED_LINES; i++) {
        Entry entry = parse_entry(lines[i]);
        g_array_append_val(log->entries, entry);
    }
    return log;
}

void heard_log_save(const HeardLog *log, GKeyFile *file, const char *group)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < log->entries->len; i++) {
        const Entry *entry = &g_array_index(log->entries, Entry, i);
        const guint64 numbers[] = {entry->id, entry->origin_id, entry->text,
                                   (guint64)entry->sent_at};
        for (gsize at = 0; at < G_N_ELEMENTS(numbers); at++)
            g_string_append_printf(lines, "%" G_GINT64_MODIFIER "x ", numbers[at]);
        g_string_append_printf(lines, "%d;", entry->was_played);
    }
    g_key_file_set_value(file, group, KEY_LINES, lines->str);
    g_key_file_set_int64(file, group, KEY_HORIZON, log->horizon);
}

void heard_log_free(HeardLog *log)
{
    g_array_unref(log->entries);
    g_free(log);
}

void heard_log_follow(HeardLog *log, const HeardLog *last)
{
    g_array_unref(log->entries);
    log->entries = g_array_copy(last->entries);
    log->horizon = MAX(log->horizon, last->horizon);
}

/* The newest, since an id may have been used again. */
static Entry *find(const HeardLog *log, guint64 origin_id, guint64 text)
{
    for (guint i = log->entries->len; origin_id && i-- > 0;) {
        Entry *entry = &g_array_index(log->entries, Entry, i);
        if (entry->origin_id == origin_id && (!text || !entry->text || entry->text == text))
            return entry;
    }
    return NULL;
}

static gboolean has_id(const HeardLog *log, guint64 id)
{
    for (guint i = 0; id && i < log->entries->len; i++) {
        if (g_array_index(log->entries, Entry, i).id == id)
            return TRUE;
    }
    return FALSE;
}

Novelty heard_log_check(const HeardLog *log, const LineMark *mark, gboolean is_move)
{
    if (has_id(log, mark->id) || (mark->has_waited && line_mark_is_before(mark, log->horizon)))
        return LINE_COPY;
    const Entry *twin = find(log, mark->origin_id, mark->text);
    if (twin && mark->has_unique_id)
        return LINE_COPY;
    if (twin && is_move)
        return LINE_TWIN;
    if (twin && mark->sent_at < twin->sent_at + REPEAT_TIME)
        return LINE_COPY;
    const Entry *edited = find(log, mark->replaces, 0);
    return edited && edited->was_played ? LINE_EDIT_OF_MOVE : LINE_NEW;
}

static void append(HeardLog *log, Entry entry)
{
    g_array_append_val(log->entries, entry);
    if (log->entries->len <= REMEMBERED_LINES)
        return;
    log->horizon = MAX(log->horizon, g_array_index(log->entries, Entry, 0).sent_at + 1);
    g_array_remove_index(log->entries, 0);
}

void heard_log_add(HeardLog *log, const LineMark *mark)
{
    const Entry *twin = find(log, mark->origin_id, mark->text);
    append(log, (Entry){.id = mark->id,
                        .origin_id = mark->origin_id,
                        .text = mark->text,
                        .sent_at = mark->sent_at,
                        .was_played = twin && twin->was_played});
}

void heard_log_note_played(HeardLog *log, const LineMark *mark)
{
    Entry *own = find(log, mark->origin_id, mark->text);
    Entry *edited = find(log, mark->replaces, 0);
    if (own)
        own->was_played = TRUE;
    /* A second correction names the first line again, and not the one that was played. */
    if (edited)
        edited->was_played = TRUE;
    else if (mark->replaces)
        append(log, (Entry){.origin_id = mark->replaces,
                            .sent_at = mark->sent_at,
                            .text = mark->text,
                            .was_played = TRUE});
}
