#include "plugin/shell/window/keys.h"

#include <string.h>

/* X11 and Wayland number the keys alike, whatever is printed on them. */
static const struct {
    guint16 first;
    const char *plain, *shifted;
} rows[] = {
    {10, "1234567890", "1234567890"},
    {24, "qwertyuiop", "QWERTYUIOP"},
    {38, "asdfghjkl", "ASDFGHJKL"},
    {52, "zxcvbnm,./", "ZXCVBNM<>?"},
};

static gunichar unshifted(GdkKeymap *keymap, guint16 keycode, int group)
{
    guint keyval = 0;
    gdk_keymap_translate_keyboard_state(keymap, keycode, 0, group, &keyval, NULL, NULL, NULL);
    return gdk_keyval_to_unicode(keyval);
}

static gboolean is_letter(gunichar typed)
{
    return typed >= 'a' && typed <= 'z';
}

static gboolean has_latin_letters(GdkKeymap *keymap, int group)
{
    for (size_t i = 0; i < strlen(rows[2].plain); i++)
        if (is_letter(unshifted(keymap, (guint16)(rows[2].first + i), group)))
            return TRUE;
    return FALSE;
}

guint keys_by_place(const GdkEventKey *event)
{
    const int max_groups = 4;
    GdkKeymap *keymap = gdk_keymap_get_for_display(gdk_window_get_display(event->window));
    guint16 keycode = event->hardware_keycode;
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        if (keycode < rows[row].first || keycode >= rows[row].first + strlen(rows[row].plain))
            continue;
        gunichar own = unshifted(keymap, keycode, event->group);
        if (row == 0 ? own >= '0' && own <= '9' : has_latin_letters(keymap, event->group))
            return 0;
        /* A Latin layout that the player has as well knows better where the letters are. */
        for (int group = 0; row > 0 && group < max_groups; group++)
            if (is_letter(unshifted(keymap, keycode, group)))
                return unshifted(keymap, keycode, group);
        const char *keys = event->state & GDK_SHIFT_MASK ? rows[row].shifted : rows[row].plain;
        return (guint)keys[keycode - rows[row].first];
    }
    return 0;
}

gboolean keys_activate(GtkWindow *window, const GdkEventKey *event)
{
    guint key = gdk_keyval_to_lower(keys_by_place(event));
    GdkModifierType held = event->state & gtk_accelerator_get_default_mod_mask();
    if (!is_letter(key))
        held &= ~GDK_SHIFT_MASK;
    return key && (gtk_accel_groups_activate(G_OBJECT(window), key, held) ||
                   gtk_window_mnemonic_activate(window, key, held));
}
