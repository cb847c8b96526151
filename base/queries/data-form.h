/* A filled-in form (XEP-0004). */
#pragma once

#include "base/xml.h"

/* Returns the form, which is empty if `form_type` is NULL. */
XmlNode *data_form_add(XmlNode *parent, const char *form_type);
XmlNode *data_form_add_field(XmlNode *form, const char *name, const char *value);
