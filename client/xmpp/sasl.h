/* What libstrophe leaves to us of logging in: SCRAM's spelling, and the reasons for a refusal. */
#pragma once

#include "base/xml.h"

#define NS_SASL "urn:ietf:params:xml:ns:xmpp-sasl"

/* Whether the stream's features offer a SCRAM that libstrophe will choose. */
gboolean sasl_offers_scram(const XmlNode *features);
/* The address with its name escaped, and the password prepared, as RFC 5802 asks. */
char *sasl_scram_address(const char *address);
char *sasl_scram_password(const char *password);

/* A sentence for the server's <failure/>. `is_final` is whether trying again is of no use. */
char *sasl_explain(const XmlNode *failure, const char *address, gboolean *is_final);
