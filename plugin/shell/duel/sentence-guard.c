#include "plugin/shell/duel/sentence-guard.h"

#include "plugin/shell/table/games.h"
#include "plugin/shell/window/keys.h"

typedef struct {
    const Scene *scene;
    SentenceOutlet outlet;
    void *data;
    /* The keys since the last that was not text: as the board reads them, and as the layout does.
     */
    GString *keys, *text;
    gboolean is_refusing; /* a sentence with nowhere to go, until it ends */
} SentenceGuard;

static void start_afresh(SentenceGuard *guard)
{
    g_string_truncate(guard->keys, 0);
    g_string_truncate(guard->text, 0);
    guard->is_refusing = FALSE;
}

/* The window has put a Latin key in the place of a Greek or Cyrillic one. */
static guint own_keyval(const GdkEventKey *event)
{
    guint keyval = event->keyval;
    if (keys_by_place(event))
        gdk_keymap_translate_keyboard_state(
            gdk_keymap_get_for_display(gdk_window_get_display(event->window)),
            event->hardware_keycode, event->state, event->group, &keyval, NULL, NULL, NULL);
    return keyval;
}

/* The line gets the text so far, and then the key as if it had been pressed there. */
static void divert(SentenceGuard *guard, GdkEventKey *event)
{
    GtkEntry *line = guard->outlet(guard->data);
    if (line) {
        int end = gtk_entry_get_text_length(line);
        gtk_editable_insert_text(GTK_EDITABLE(line), guard->text->str, -1, &end);
        gtk_editable_set_position(GTK_EDITABLE(line), end);
        event->keyval = own_keyval(event);
        gtk_widget_event(GTK_WIDGET(line), (GdkEvent *)event);
    }
    start_afresh(guard);
    guard->is_refusing = !line;
}

static TypedKind read_keys(const SentenceGuard *guard)
{
    return scene_table(guard->scene)->read_keys(&guard->scene->position, guard->keys->str);
}

static gboolean on_enter(SentenceGuard *guard, GdkEventKey *event)
{
    gboolean ends_words =
        guard->keys->len > 0 && read_keys(guard) != TYPED_MOVE && read_keys(guard) != TYPED_PIECES;
    gboolean is_taken = ends_words || guard->is_refusing;
    if (ends_words)
        divert(guard, event);
    start_afresh(guard);
    return is_taken;
}

static gboolean on_text(SentenceGuard *guard, GdkEventKey *event, gunichar key)
{
    if (guard->is_refusing)
        return GDK_EVENT_STOP;
    if (key == ' ' && guard->keys->len == 0)
        return GDK_EVENT_PROPAGATE;
    g_string_append_unichar(guard->keys, key);
    if (read_keys(guard) == TYPED_WORDS) {
        divert(guard, event);
        return GDK_EVENT_STOP;
    }
    gunichar own = gdk_keyval_to_unicode(own_keyval(event));
    g_string_append_unichar(guard->text, own ? own : key);
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_key(GtkWidget *board, GdkEventKey *event, SentenceGuard *guard)
{
    guint keyval = event->keyval;
    /* GDK does not count AltGr or the lock keys among the modifiers. */
    if (event->is_modifier || (keyval >= GDK_KEY_ISO_Lock && keyval <= GDK_KEY_ISO_Level5_Lock))
        return GDK_EVENT_PROPAGATE;
    gboolean is_plain = !(event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK));
    gboolean is_accent = keyval == GDK_KEY_Multi_key ||
                         (keyval >= GDK_KEY_dead_grave && keyval <= GDK_KEY_dead_greek);
    gboolean corrects = keyval == GDK_KEY_BackSpace && guard->is_refusing;
    gunichar key = is_accent ? '`' : gdk_keyval_to_unicode(keyval);
    if (is_plain && (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter))
        return on_enter(guard, event);
    if (is_plain && (g_unichar_isprint(key) || corrects))
        return on_text(guard, event, key);
    if (keyval == GDK_KEY_BackSpace && guard->keys->len > 1 && read_keys(guard) != TYPED_PIECES) {
        /* The cursor has not followed the correction, so this is no name of a cell any more. */
        divert(guard, event);
        return GDK_EVENT_STOP;
    }
    start_afresh(guard);
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_click(SentenceGuard *guard)
{
    start_afresh(guard);
    return GDK_EVENT_PROPAGATE;
}

static void guard_free(void *data)
{
    SentenceGuard *guard = data;
    g_string_free(guard->keys, TRUE);
    g_string_free(guard->text, TRUE);
    g_free(guard);
}

void sentence_guard_attach(GtkWidget *board, const Scene *scene, SentenceOutlet outlet, void *data)
{
    SentenceGuard *guard = g_new(SentenceGuard, 1);
    *guard = (SentenceGuard){scene, outlet, data, g_string_new(NULL), g_string_new(NULL), FALSE};
    g_object_set_data_full(G_OBJECT(board), "sentence-guard", guard, guard_free);
    g_signal_connect(board, "key-press-event", G_CALLBACK(on_key), guard);
    g_signal_connect_swapped(board, "button-press-event", G_CALLBACK(on_click), guard);
}
