/* One stanza as a small tree, read with limits on its size and depth. */
#pragma once

#include <glib.h>

#define XML_MAX_BYTES 16384
#define XML_MAX_LARGE_BYTES (4 << 20)
#define XML_MAX_DEPTH 16

#define XML_ERROR xml_error_quark()
GQuark xml_error_quark(void);

typedef enum {
    XML_FAILURE_MALFORMED,
    XML_FAILURE_TOO_LARGE,
    XML_FAILURE_TOO_DEEP,
} XmlFailure;

typedef struct XmlNode XmlNode;
struct XmlNode {
    char *name;
    char *space;           /* the namespace, or NULL */
    GPtrArray *attributes; /* name, value, name, value, ... */
    GPtrArray *children;   /* of XmlNode */
    GString *text;
};

/* A negative `length` means that `text` ends with a NUL. */
XmlNode *xml_parse(const char *text, gssize length, GError **error);
/* For what the host has accepted and that may rightly be larger: a roster, or chat that is
 * encrypted for many devices. NULL on any failure. */
XmlNode *xml_parse_large(const char *text);
XmlNode *xml_new(const char *name, const char *space);
XmlNode *xml_copy(const XmlNode *node);
void xml_free(XmlNode *node);

/* These two give NULL for a NULL node, so that calls can be chained. A NULL `name` or `space`
 * matches any child. */
const char *xml_get(const XmlNode *node, const char *attribute);
const XmlNode *xml_child(const XmlNode *node, const char *name, const char *space);
gboolean xml_is(const XmlNode *node, const char *attribute, const char *value);

/* A NULL value sets nothing. */
void xml_set(XmlNode *node, const char *attribute, const char *value);
/* Takes `child` over, and returns it. */
XmlNode *xml_add(XmlNode *node, XmlNode *child);
/* Adds a child with that text in its parent's namespace, and returns it. */
XmlNode *xml_add_text(XmlNode *node, const char *name, const char *text);
char *xml_to_text(const XmlNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(XmlNode, xml_free)
