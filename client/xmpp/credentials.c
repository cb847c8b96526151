#include "client/xmpp/credentials.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <openssl/crypto.h>
#include <openssl/err.h>
#include <openssl/x509_vfy.h>
#include <string.h>
#include <unistd.h>

#include "base/jid.h"

#define MAX_ADDRESS 3071
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

G_DEFINE_QUARK(parlour_credentials_error, credentials_error)

Credentials *credentials_new(void)
{
    return g_new0(Credentials, 1);
}

Credentials *credentials_copy(const Credentials *account)
{
    Credentials *copy = credentials_new();
    copy->address = g_strdup(account->address);
    copy->password = g_strdup(account->password);
    copy->server = g_strdup(account->server);
    copy->ca_file = g_strdup(account->ca_file);
    return copy;
}

void credentials_free(Credentials *account)
{
    credentials_set_password(account, NULL);
    g_free(account->address);
    g_free(account->server);
    g_free(account->ca_file);
    g_free(account);
}

void credentials_set_password(Credentials *account, const char *password)
{
    if (account->password)
        OPENSSL_cleanse(account->password, strlen(account->password));
    g_free(account->password);
    account->password = g_strdup(password);
}

/* A byte at a time, so that a pipe which stays open does not keep us waiting past the line. */
static gssize read_line(int fd, char *line, gsize size)
{
    gsize length = 0;
    while (length < size) {
        gssize got = read(fd, line + length, 1);
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0)
            return -1;
        if (got == 0 || line[length] == '\n')
            break;
        length++;
    }
    return (gssize)length;
}

static const char *take_password(Credentials *account, char *line, gsize length)
{
    if (length > CREDENTIALS_MAX_PASSWORD)
        return _("Its first line is too long for a password.");
    if (!g_utf8_validate_len(line, length, NULL))
        return _("It is not UTF-8 text.");
    if (length > 0 && line[length - 1] == '\r')
        length--;
    line[length] = '\0';
    if (g_str_has_prefix(line, BYTE_ORDER_MARK))
        line += strlen(BYTE_ORDER_MARK);
    if (!*line)
        return _("Its first line is empty.");
    credentials_set_password(account, line);
    return NULL;
}

/* NULL, or else why not. */
static const char *read_password(Credentials *account, int fd)
{
    char line[CREDENTIALS_MAX_PASSWORD + 1] = "";
    gssize length = read_line(fd, line, sizeof line);
    const char *cause = length < 0 ? g_strerror(errno) : take_password(account, line, length);
    OPENSSL_cleanse(line, sizeof line);
    return cause;
}

gboolean credentials_read_password(Credentials *account, int fd, GError **error)
{
    const char *cause = read_password(account, fd);
    if (cause)
        g_set_error(error, CREDENTIALS_ERROR, CREDENTIALS_FAILURE_PASSWORD,
                    _("Cannot read a password from file descriptor %d: %s"), fd, cause);
    return cause == NULL;
}

gboolean credentials_load_password(Credentials *account, const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    const char *cause = fd < 0 ? g_strerror(errno) : read_password(account, fd);
    if (fd >= 0)
        close(fd);
    g_autofree char *name = g_filename_display_name(path);
    if (cause)
        g_set_error(error, CREDENTIALS_ERROR, CREDENTIALS_FAILURE_PASSWORD,
                    _("Cannot read a password from %s: %s"), name, cause);
    return cause == NULL;
}

static gboolean on_password_fd(const char *option, const char *value, void *data, GError **error)
{
    guint64 fd = 0;
    if (!g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT, &fd, NULL)) {
        /* The value is not repeated: it may well be the password itself. */
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                            _("--password-fd takes the number of a file descriptor."));
        return FALSE;
    }
    gboolean found = credentials_read_password(data, (int)fd, error);
    if (found && fd > STDERR_FILENO)
        close((int)fd);
    return found;
}

void credentials_add_options(Credentials *account, GOptionContext *context)
{
    const GOptionEntry entries[] = {
        {"account", 0, 0, G_OPTION_ARG_STRING, (void *)&account->address,
         N_("Log in with this address"), N_("NAME@DOMAIN")},
        {"password-fd", 0, 0, G_OPTION_ARG_CALLBACK, on_password_fd,
         N_("Read the password from this file descriptor"), "FD"},
        {"server", 0, 0, G_OPTION_ARG_STRING, (void *)&account->server,
         N_("Connect here instead of looking the domain up"), N_("HOST[:PORT]")},
        {"ca-file", 0, 0, G_OPTION_ARG_FILENAME, (void *)&account->ca_file,
         N_("Also trust the certificates in this PEM file"), N_("FILE")},
        G_OPTION_ENTRY_NULL,
    };
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, account, NULL);
    g_option_group_set_translation_domain(group, GETTEXT_PACKAGE);
    g_option_group_add_entries(group, entries);
    g_option_context_set_main_group(context, group);
}

static gboolean is_address(const char *text)
{
    if (strlen(text) > MAX_ADDRESS || !g_utf8_validate(text, -1, NULL))
        return FALSE;
    return g_regex_match_simple("^[^\\s\\p{Z}\\p{C}\"&'/:<>@]+@[^\\s\\p{Z}\\p{C}\"&'/<>@]+"
                                "(/\\P{Cc}+)?\\z",
                                text, 0, 0);
}

char *credentials_parse_address(const char *typed, GError **error)
{
    g_autofree char *text = g_strstrip(g_utf8_make_valid(typed, -1));
    if (g_ascii_strncasecmp(text, "xmpp:", strlen("xmpp:")) == 0) {
        const char *start = text + strlen("xmpp:");
        char *plain = g_uri_unescape_segment(start, strchr(start, '?'), NULL);
        if (plain) {
            g_free(text);
            text = plain;
        }
    }
    if (is_address(text))
        return jid_normalise(text);
    g_autofree char *shown = g_utf8_make_valid(text, -1);
    g_set_error(error, CREDENTIALS_ERROR, CREDENTIALS_FAILURE_ADDRESS,
                _("“%s” is not an address. An address looks like name@example.org."), shown);
    return NULL;
}

static gboolean check_server(const char *server, GError **error)
{
    g_autoptr(GSocketConnectable) parsed =
        g_network_address_parse(server, CREDENTIALS_DEFAULT_PORT, NULL);
    if (parsed && g_network_address_get_port(G_NETWORK_ADDRESS(parsed)) != 0 &&
        *g_network_address_get_hostname(G_NETWORK_ADDRESS(parsed)))
        return TRUE;
    g_set_error(error, CREDENTIALS_ERROR, CREDENTIALS_FAILURE_SERVER,
                _("“%s” is not a server. A server looks like example.org or example.org:5222."),
                server);
    return FALSE;
}

/* libstrophe would report a bad file as a server without encryption. */
static gboolean check_ca_file(const char *path, GError **error)
{
    const char *cause = access(path, R_OK) == 0 ? NULL : g_strerror(errno);
    if (!cause) {
        X509_STORE *store = X509_STORE_new();
        if (X509_STORE_load_file(store, path) != 1)
            cause = _("It holds no certificate in PEM format.");
        X509_STORE_free(store);
        ERR_clear_error();
    }
    if (cause) {
        g_autofree char *name = g_filename_display_name(path);
        g_set_error(error, CREDENTIALS_ERROR, CREDENTIALS_FAILURE_CA_FILE,
                    _("Cannot use the CA file %s: %s"), name, cause);
    }
    return cause == NULL;
}

gboolean credentials_check(Credentials *account, GError **error)
{
    g_autofree char *address =
        credentials_parse_address(account->address ? account->address : "", error);
    if (!address)
        return FALSE;
    g_free(account->address);
    account->address = jid_bare(address);
    if (account->server && !*g_strstrip(account->server))
        g_clear_pointer(&account->server, g_free);
    if (account->ca_file && !*account->ca_file)
        g_clear_pointer(&account->ca_file, g_free);
    return (!account->server || check_server(account->server, error)) &&
           (!account->ca_file || check_ca_file(account->ca_file, error));
}
