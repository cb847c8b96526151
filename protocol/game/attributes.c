#include "protocol/game/attributes.h"

#include <string.h>

#define ZERO_WIDTH_NON_JOINER 0x200C
#define ZERO_WIDTH_JOINER 0x200D

void attribute_set_bytes(XmlNode *node, const char *name, const guint8 *bytes, gsize size)
{
    g_autofree char *text = g_base64_encode(bytes, size);
    xml_set(node, name, text);
}

gboolean attribute_get_list(const XmlNode *node, const char *name, guint8 *bytes, gsize room,
                            guint *count)
{
    const char *text = xml_get(node, name);
    if (!text)
        return FALSE;
    gsize size = 0;
    g_autofree guint8 *decoded = g_base64_decode(text, &size);
    /* GLib's decoder skips what it does not understand; the way back shows whether it did. */
    g_autofree char *again = g_base64_encode(decoded, size);
    if (size > room || !g_str_equal(again, text))
        return FALSE;
    memcpy(bytes, decoded, size);
    *count = (guint)size;
    return TRUE;
}

gboolean attribute_get_bytes(const XmlNode *node, const char *name, guint8 *bytes, gsize size)
{
    guint count = 0;
    return attribute_get_list(node, name, bytes, size, &count) && count == size;
}

void attribute_set_number(XmlNode *node, const char *name, guint64 number)
{
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, number);
    xml_set(node, name, text);
}

gboolean attribute_get_number(const XmlNode *node, const char *name, guint64 most, guint64 *number)
{
    const char *text = xml_get(node, name);
    return text && g_ascii_string_to_unsigned(text, 10, 0, most, number, NULL);
}

void attribute_set_flag(XmlNode *node, const char *name, gboolean flag)
{
    xml_set(node, name, flag ? "1" : NULL);
}

gboolean attribute_flag(const XmlNode *node, const char *name)
{
    return xml_is(node, name, "1");
}

char *game_id_to_text(const GameId *id)
{
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < sizeof id->bytes; i++)
        g_string_append_printf(text, "%02x", id->bytes[i]);
    return g_string_free(text, FALSE);
}

void attribute_set_id(XmlNode *node, const char *name, const GameId *id)
{
    g_autofree char *text = game_id_to_text(id);
    xml_set(node, name, text);
}

gboolean attribute_get_id(const XmlNode *node, const char *name, GameId *id)
{
    return game_id_from_text(xml_get(node, name), id);
}

gboolean game_id_from_text(const char *text, GameId *id)
{
    const gsize digits = 2 * sizeof id->bytes;
    if (!text || strspn(text, "0123456789abcdef") != digits || text[digits] != '\0')
        return FALSE;
    for (gsize i = 0; i < sizeof id->bytes; i++)
        id->bytes[i] = (guint8)(g_ascii_xdigit_value(text[2 * i]) << 4 |
                                g_ascii_xdigit_value(text[2 * i + 1]));
    return TRUE;
}

static gboolean belongs_in_name(gunichar character)
{
    /* Some scripts and emoji are spelled with the joiners. */
    if (character == ZERO_WIDTH_JOINER || character == ZERO_WIDTH_NON_JOINER)
        return TRUE;
    GUnicodeType type = g_unichar_type(character);
    return type != G_UNICODE_CONTROL && type != G_UNICODE_FORMAT && character != 0xFFFE &&
           character != 0xFFFF;
}

char *player_name_clean(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name ? name : "", -1);
    GString *clean = g_string_new(NULL);
    guint length = 0;
    for (const char *at = valid; *at && length < PLAYER_NAME_MAX_CHARACTERS;
         at = g_utf8_next_char(at)) {
        gunichar character = g_unichar_isspace(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at);
        gboolean after_space = length == 0 || clean->str[clean->len - 1] == ' ';
        if (belongs_in_name(character) && !(character == ' ' && after_space)) {
            g_string_append_unichar(clean, character);
            length++;
        }
    }
    return g_strchomp(g_string_free(clean, FALSE));
}
