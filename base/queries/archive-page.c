#include "base/queries/archive-page.h"

#include "base/queries/data-form.h"

#define NS_PAGES "http://jabber.org/protocol/rsm"
#define PAGE_SIZE "50"

static XmlNode *new_query(const char *query_id, const char *size, const char *side, const char *id)
{
    XmlNode *query = xml_new("query", NS_ARCHIVE);
    xml_set(query, "queryid", query_id);
    XmlNode *page = xml_add(query, xml_new("set", NS_PAGES));
    xml_add_text(page, "max", size);
    if (id)
        xml_add_text(page, side, id);
    return query;
}

XmlNode *archive_page_query(const char *query_id, const char *after, gint64 since)
{
    XmlNode *query = new_query(query_id, PAGE_SIZE, "after", after);
    g_autoptr(GDateTime) time = after || !since ? NULL : g_date_time_new_from_unix_utc(since);
    g_autofree char *start = time ? g_date_time_format_iso8601(time) : NULL;
    if (start)
        data_form_add_field(data_form_add(query, NS_ARCHIVE), "start", start);
    return query;
}

XmlNode *archive_page_query_newest(const char *query_id)
{
    return new_query(query_id, "1", "before", "");
}

ArchivePageEnd archive_page_end(const XmlNode *reply, const char **last)
{
    const XmlNode *end = xml_child(reply, "fin", NS_ARCHIVE);
    const XmlNode *id = xml_child(xml_child(end, "set", NS_PAGES), "last", NULL);
    *last = id ? id->text->str : NULL;
    if (end)
        return id && !xml_is(end, "complete", "true") ? ARCHIVE_HAS_MORE : ARCHIVE_COMPLETE;
    return xml_child(xml_child(reply, "error", NULL), "item-not-found", NULL)
               ? ARCHIVE_PLACE_EXPIRED
               : ARCHIVE_FAILED;
}
