#include "client/xmpp/sasl.h"

#include <glib/gi18n-lib.h>
#include <string.h>
#include <stringprep.h>

/* RFC 6120, 6.5. */
static const struct {
    const char *condition;
    const char *reason;
    gboolean is_final;
} reasons[] = {
    {"aborted", N_("The log-in was broken off."), FALSE},
    {"account-disabled", N_("The account is disabled."), TRUE},
    {"credentials-expired", N_("The password has expired."), TRUE},
    {"encryption-required", N_("It requires stronger encryption."), FALSE},
    {"incorrect-encoding", N_("It could not decode the request."), FALSE},
    {"invalid-authzid", N_("It does not let the account act under this address."), FALSE},
    {"invalid-mechanism", N_("It does not support this way of logging in."), FALSE},
    {"malformed-request", N_("It found the request malformed."), FALSE},
    {"mechanism-too-weak", N_("It finds this way of logging in too weak."), FALSE},
    {"temporary-auth-failure", N_("It has a temporary fault; try again later."), FALSE},
};

gboolean sasl_offers_scram(const XmlNode *features)
{
    static const char *const known[] = {"SCRAM-SHA-1", "SCRAM-SHA-256", "SCRAM-SHA-512", NULL};
    const XmlNode *offer = xml_child(features, "mechanisms", NS_SASL);
    for (guint i = 0; offer && i < offer->children->len; i++) {
        if (g_strv_contains(known, ((XmlNode *)offer->children->pdata[i])->text->str))
            return TRUE;
    }
    return FALSE;
}

char *sasl_scram_address(const char *address)
{
    const char *at = strchr(address, '@');
    GString *escaped = g_string_new_len(address, at - address);
    g_string_replace(escaped, "=", "=3D", 0);
    g_string_replace(escaped, ",", "=2C", 0);
    return g_string_free(g_string_append(escaped, at), FALSE);
}

/* One that the profile refuses is left for the server to judge. */
char *sasl_scram_password(const char *password)
{
    char *prepared = NULL;
    return stringprep_profile(password, &prepared, "SASLprep", 0) == STRINGPREP_OK
               ? prepared
               : g_strdup(password);
}

char *sasl_explain(const XmlNode *failure, const char *address, gboolean *is_final)
{
    *is_final = xml_child(failure, "not-authorized", NULL) != NULL;
    if (*is_final)
        return g_strdup_printf(_("Wrong password for %s, or there is no such account."), address);
    const char *reason = _("It gave no known reason.");
    for (gsize i = 0; i < G_N_ELEMENTS(reasons); i++) {
        if (xml_child(failure, reasons[i].condition, NULL)) {
            reason = _(reasons[i].reason);
            *is_final = reasons[i].is_final;
        }
    }
    const XmlNode *words = xml_child(failure, "text", NULL);
    GString *text = g_string_new(NULL);
    /* Translators: an address, and a sentence that says why, in which "it" is the server. */
    g_string_printf(text, _("The server did not log %s in. %s"), address, reason);
    if (words && words->text->len > 0)
        g_string_append_printf(text, " (%s)", words->text->str);
    return g_string_free(text, FALSE);
}
