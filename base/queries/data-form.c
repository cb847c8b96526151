#include "base/queries/data-form.h"

XmlNode *data_form_add(XmlNode *parent, const char *form_type)
{
    XmlNode *form = xml_add(parent, xml_new("x", "jabber:x:data"));
    xml_set(form, "type", "submit");
    if (form_type)
        xml_set(data_form_add_field(form, "FORM_TYPE", form_type), "type", "hidden");
    return form;
}

XmlNode *data_form_add_field(XmlNode *form, const char *name, const char *value)
{
    XmlNode *field = xml_add(form, xml_new("field", NULL));
    xml_set(field, "var", name);
    xml_add_text(field, "value", value);
    return field;
}
