#include "base/xml.h"

#include <expat.h>
#include <string.h>

#define SPACE_SEPARATOR '\n'

/* Not G_DEFINE_QUARK: GLib would keep a pointer into the bridge, which hosts unload. */
GQuark xml_error_quark(void)
{
    return g_quark_from_string("parlour-xml-error");
}

typedef struct {
    XML_Parser parser;
    XmlNode *open[XML_MAX_DEPTH];
    guint depth;
    XmlNode *root;
    gboolean too_deep;
} Reader;

XmlNode *xml_new(const char *name, const char *space)
{
    XmlNode *node = g_new0(XmlNode, 1);
    node->name = g_strdup(name);
    node->space = g_strdup(space);
    node->attributes = g_ptr_array_new_with_free_func(g_free);
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)xml_free);
    node->text = g_string_new(NULL);
    return node;
}

XmlNode *xml_copy(const XmlNode *node)
{
    XmlNode *copy = xml_new(node->name, node->space);
    for (guint i = 0; i < node->attributes->len; i++)
        g_ptr_array_add(copy->attributes, g_strdup(node->attributes->pdata[i]));
    for (guint i = 0; i < node->children->len; i++)
        xml_add(copy, xml_copy(node->children->pdata[i]));
    g_string_assign(copy->text, node->text->str);
    return copy;
}

void xml_free(XmlNode *node)
{
    if (!node)
        return;
    g_free(node->name);
    g_free(node->space);
    g_ptr_array_unref(node->attributes);
    g_ptr_array_unref(node->children);
    g_string_free(node->text, TRUE);
    g_free(node);
}

static char **find_value(const XmlNode *node, const char *attribute)
{
    for (guint i = 0; node && i < node->attributes->len; i += 2) {
        if (g_str_equal(node->attributes->pdata[i], attribute))
            return (char **)&node->attributes->pdata[i + 1];
    }
    return NULL;
}

const char *xml_get(const XmlNode *node, const char *attribute)
{
    char **value = find_value(node, attribute);
    return value ? *value : NULL;
}

gboolean xml_is(const XmlNode *node, const char *attribute, const char *value)
{
    return g_strcmp0(xml_get(node, attribute), value) == 0;
}

const XmlNode *xml_child(const XmlNode *node, const char *name, const char *space)
{
    for (guint i = 0; node && i < node->children->len; i++) {
        const XmlNode *child = node->children->pdata[i];
        if ((!name || g_str_equal(child->name, name)) &&
            (!space || g_strcmp0(child->space, space) == 0))
            return child;
    }
    return NULL;
}

void xml_set(XmlNode *node, const char *attribute, const char *value)
{
    if (!value)
        return;
    char *copy = g_strdup(value);
    char **known = find_value(node, attribute);
    if (known) {
        g_free(*known);
        *known = copy;
        return;
    }
    g_ptr_array_add(node->attributes, g_strdup(attribute));
    g_ptr_array_add(node->attributes, copy);
}

XmlNode *xml_add(XmlNode *node, XmlNode *child)
{
    g_ptr_array_add(node->children, child);
    return child;
}

XmlNode *xml_add_text(XmlNode *node, const char *name, const char *text)
{
    XmlNode *child = xml_add(node, xml_new(name, NULL));
    g_string_assign(child->text, text);
    return child;
}

static void on_start(void *data, const char *name, const char **attributes)
{
    Reader *reader = data;
    if (reader->depth == XML_MAX_DEPTH) {
        reader->too_deep = TRUE;
        XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    const char *separator = strrchr(name, SPACE_SEPARATOR);
    g_autofree char *space = separator ? g_strndup(name, separator - name) : NULL;
    XmlNode *node = xml_new(separator ? separator + 1 : name, space);
    for (; *attributes; attributes += 2) {
        /* Attributes in a namespace, such as xml:lang, mean nothing to us. */
        if (strchr(attributes[0], SPACE_SEPARATOR))
            continue;
        g_ptr_array_add(node->attributes, g_strdup(attributes[0]));
        g_ptr_array_add(node->attributes, g_strdup(attributes[1]));
    }
    if (reader->depth == 0)
        reader->root = node;
    else
        xml_add(reader->open[reader->depth - 1], node);
    reader->open[reader->depth++] = node;
}

static void on_end(void *data, const char *name)
{
    Reader *reader = data;
    if (!reader->too_deep)
        reader->depth--;
}

static void on_text(void *data, const char *text, int length)
{
    Reader *reader = data;
    if (reader->depth > 0)
        g_string_append_len(reader->open[reader->depth - 1]->text, text, length);
}

/* XMPP allows no DTD, and refusing it rules out entity expansion. */
static void on_doctype(void *data, const char *name, const char *system_id, const char *public_id,
                       int has_subset)
{
    XML_StopParser(((Reader *)data)->parser, XML_FALSE);
}

static XmlNode *parse(const char *text, gsize size, gsize limit, GError **error)
{
    if (size > limit) {
        g_set_error(error, XML_ERROR, XML_FAILURE_TOO_LARGE,
                    "The stanza has %zu bytes; the limit is %zu", size, limit);
        return NULL;
    }
    Reader reader = {.parser = XML_ParserCreateNS("UTF-8", SPACE_SEPARATOR)};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    if (XML_Parse(reader.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK) {
        if (reader.too_deep)
            g_set_error(error, XML_ERROR, XML_FAILURE_TOO_DEEP,
                        "The stanza nests deeper than %d elements", XML_MAX_DEPTH);
        else
            g_set_error(error, XML_ERROR, XML_FAILURE_MALFORMED, "The stanza is malformed: %s",
                        XML_ErrorString(XML_GetErrorCode(reader.parser)));
        g_clear_pointer(&reader.root, xml_free);
    }
    XML_ParserFree(reader.parser);
    return reader.root;
}

XmlNode *xml_parse(const char *text, gssize length, GError **error)
{
    return parse(text, length < 0 ? strlen(text) : (gsize)length, XML_MAX_BYTES, error);
}

XmlNode *xml_parse_large(const char *text)
{
    return parse(text, strlen(text), XML_MAX_LARGE_BYTES, NULL);
}

/* A character that XML forbids would make the server close the stream, so it is replaced. */
static void append_escaped(GString *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character < 0x80 && strchr("<>&'\"\t\n\r", (int)character))
            g_string_append_printf(out, "&#%u;", character);
        else if (character < ' ' || character == 0xFFFE || character == 0xFFFF)
            g_string_append_unichar(out, 0xFFFD);
        else
            g_string_append_unichar(out, character);
    }
}

static void append_attribute(GString *out, const char *name, const char *value)
{
    g_string_append_printf(out, " %s='", name);
    append_escaped(out, value);
    g_string_append_c(out, '\'');
}

static void append_node(GString *out, const XmlNode *node, const char *outer_space)
{
    g_string_append_printf(out, "<%s", node->name);
    if (node->space && g_strcmp0(node->space, outer_space) != 0)
        append_attribute(out, "xmlns", node->space);
    for (guint i = 0; i < node->attributes->len; i += 2)
        append_attribute(out, node->attributes->pdata[i], node->attributes->pdata[i + 1]);
    if (node->children->len == 0 && node->text->len == 0) {
        g_string_append(out, "/>");
        return;
    }
    g_string_append_c(out, '>');
    append_escaped(out, node->text->str);
    for (guint i = 0; i < node->children->len; i++)
        append_node(out, node->children->pdata[i], node->space ? node->space : outer_space);
    g_string_append_printf(out, "</%s>", node->name);
}

char *xml_to_text(const XmlNode *node)
{
    GString *out = g_string_new(NULL);
    append_node(out, node, NULL);
    return g_string_free(out, FALSE);
}
