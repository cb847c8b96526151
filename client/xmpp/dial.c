#include "client/xmpp/dial.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/crypto.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/xmpp/sasl.h"
#include "client/xmpp/targets.h"

#define DEFAULT_TIMEOUT_S 20
#define ADDRESS_TIMEOUT_US (G_GINT64_CONSTANT(5) * G_USEC_PER_SEC)
#define MAX_REDIRECTIONS 5
#define TURN_MS 100
#define RECEIVED "RECV: "

G_DEFINE_QUARK(parlour_dial_error, dial_error)

typedef struct {
    Credentials *account;
    char *resource;
    GCancellable *stop; /* by the caller or by the time-out */
    GSource *timeout;

    /* What the thread has seen. libstrophe reports every failure alike. */
    DialledStream *line;
    gulong stop_handler;
    gboolean reached; /* something, at any address */
    gboolean spoke;   /* and it was an XMPP server */
    gboolean no_tls;
    gboolean no_mechanism; /* that libstrophe knows */
    XmlNode *failure;
    char *certificate_fault;
    char *refusal;        /* the latest stream error */
    GHashTable *refusers; /* each ADDRESS PORT that gave one */
    char *other_host;     /* to be tried next */
} Attempt;

/* Three of libstrophe's callbacks take no data of ours. */
static GPrivate current_attempt;

static void attempt_free(Attempt *attempt)
{
    g_source_destroy(attempt->timeout);
    g_source_unref(attempt->timeout);
    g_object_unref(attempt->stop);
    credentials_free(attempt->account);
    g_free(attempt->resource);
    g_clear_pointer(&attempt->failure, xml_free);
    g_free(attempt->certificate_fault);
    g_free(attempt->refusal);
    g_hash_table_unref(attempt->refusers);
    g_free(attempt->other_host);
    g_free(attempt);
}

void dial_free_stream(DialledStream *line)
{
    if (line->fd >= 0) {
        /* Otherwise libstrophe waits for the server to end TLS. */
        shutdown(line->fd, SHUT_RDWR);
        close(line->fd);
    }
    xmpp_conn_release(line->connection);
    xmpp_ctx_free(line->context);
    g_free(line->refusal);
    g_free(line->other_host);
    g_free(line);
}

static const char *domain_of(const Credentials *account)
{
    return strchr(account->address, '@') + 1;
}

static void set_credentials(const Attempt *attempt, gboolean for_scram)
{
    const Credentials *account = attempt->account;
    g_autofree char *bare =
        for_scram ? sasl_scram_address(account->address) : g_strdup(account->address);
    g_autofree char *full = g_strconcat(bare, "/", attempt->resource, NULL);
    g_autofree char *password =
        for_scram ? sasl_scram_password(account->password) : g_strdup(account->password);
    xmpp_conn_set_jid(attempt->line->connection, full);
    xmpp_conn_set_pass(attempt->line->connection, password);
    OPENSSL_cleanse(password, strlen(password));
}

static void take_features(Attempt *attempt, const XmlNode *features)
{
    if (!xmpp_conn_is_secured(attempt->line->connection)) {
        attempt->no_tls = !xml_child(features, "starttls", NULL);
        return;
    }
    attempt->line->offers_acks = xml_child(features, "sm", NS_ACKS) != NULL;
    if (sasl_offers_scram(features))
        set_credentials(attempt, TRUE);
}

static void take_answer(Attempt *attempt, const XmlNode *answer)
{
    if (g_str_equal(answer->name, "success")) {
        set_credentials(attempt, FALSE);
        g_clear_pointer(&attempt->failure, xml_free);
    } else if (g_str_equal(answer->name, "failure") &&
               !xml_child(attempt->failure, "not-authorized", NULL)) {
        /* libstrophe goes on to weaker mechanisms, whose refusal says less. */
        g_clear_pointer(&attempt->failure, xml_free);
        attempt->failure = xml_copy(answer);
    }
}

/* Until log-in no handler of ours is called, so the log is the only view of the server's words.
 * libstrophe writes each there just before it acts on it. */
static void on_log(void *data, xmpp_log_level_t level, const char *area, const char *message)
{
    Attempt *attempt = g_private_get(&current_attempt);
    if (attempt && g_str_has_prefix(message, "Cannot authenticate with known methods"))
        attempt->no_mechanism = TRUE;
    if (!attempt || !attempt->line || !g_str_has_prefix(message, RECEIVED "<"))
        return;
    attempt->spoke = TRUE;
    g_autoptr(XmlNode) heard = xml_parse(message + strlen(RECEIVED), -1, NULL);
    if (heard && g_str_equal(heard->name, "features"))
        take_features(attempt, heard);
    else if (heard && g_strcmp0(heard->space, NS_SASL) == 0)
        take_answer(attempt, heard);
}

/* Certificates spell an international domain in ASCII, and libstrophe compares it as it is. */
static gboolean names_domain(const xmpp_tlscert_t *certificate, const char *domain)
{
    g_autofree char *ascii = g_hostname_to_ascii(domain);
    BIO *pem = BIO_new_mem_buf(xmpp_tlscert_get_pem(certificate), -1);
    X509 *parsed = pem ? PEM_read_bio_X509(pem, NULL, NULL, NULL) : NULL;
    gboolean matches =
        ascii && parsed &&
        X509_check_host(parsed, ascii, 0, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS, NULL) == 1;
    X509_free(parsed);
    BIO_free(pem);
    return matches;
}

/* Called for each fault, so one that is excused leaves the others standing. */
static int on_bad_certificate(const xmpp_tlscert_t *certificate, const char *const fault)
{
    Attempt *attempt = g_private_get(&current_attempt);
    if (!attempt)
        return FALSE;
    if (g_str_equal(fault, X509_verify_cert_error_string(X509_V_ERR_HOSTNAME_MISMATCH)) &&
        names_domain(certificate, domain_of(attempt->account)))
        return TRUE;
    if (!attempt->certificate_fault)
        attempt->certificate_fault = g_strdup(fault);
    return FALSE;
}

/* The one thing that ends a handshake with a silent peer. */
static void on_stop(GCancellable *stop, void *fd)
{
    shutdown(GPOINTER_TO_INT(fd), SHUT_RDWR);
}

static int on_socket(xmpp_conn_t *connection, void *socket)
{
    Attempt *attempt = g_private_get(&current_attempt);
    if (!attempt || attempt->line->fd >= 0)
        return 0;
    int fd = *(int *)socket;
    const int on = 1;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    attempt->line->fd = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    attempt->stop_handler = g_cancellable_connect(attempt->stop, G_CALLBACK(on_stop),
                                                  GINT_TO_POINTER(attempt->line->fd), NULL);
    return attempt->line->fd < 0 ? -1 : 0;
}

static char *describe_stream_error(const xmpp_stream_error_t *error)
{
    if (error->text)
        return g_utf8_make_valid(error->text, -1);
    xmpp_stanza_t *child = error->stanza ? xmpp_stanza_get_children(error->stanza) : NULL;
    return child ? g_strdup(xmpp_stanza_get_name(child)) : NULL;
}

static char *other_host_of(const xmpp_stream_error_t *error)
{
    xmpp_stanza_t *child =
        error->stanza ? xmpp_stanza_get_child_by_name(error->stanza, "see-other-host") : NULL;
    char *text = child ? xmpp_stanza_get_text(child) : NULL;
    if (!text)
        return NULL;
    char *host = g_strstrip(g_strdup(text));
    xmpp_free(xmpp_stanza_get_context(child), text);
    return host;
}

static void on_event(xmpp_conn_t *connection, xmpp_conn_event_t event, int error,
                     xmpp_stream_error_t *stream_error, void *data)
{
    DialledStream *line = data;
    line->open = event == XMPP_CONN_CONNECT;
    if (stream_error && !line->refusal) {
        line->refusal = describe_stream_error(stream_error);
        line->other_host = other_host_of(stream_error);
    }
}

static DialledStream *dialled_stream_new(const Credentials *account, gboolean direct_tls)
{
    static const xmpp_log_t log = {.handler = on_log};
    DialledStream *line = g_new0(DialledStream, 1);
    line->fd = -1;
    line->context = xmpp_ctx_new(NULL, &log);
    line->connection = xmpp_conn_new(line->context);
    /* Its stream management loses early messages; wire.c has the part that we need. */
    xmpp_conn_set_flags(line->connection, XMPP_CONN_FLAG_MANDATORY_TLS | XMPP_CONN_FLAG_DISABLE_SM |
                                              (direct_tls ? XMPP_CONN_FLAG_LEGACY_SSL : 0));
    xmpp_conn_set_certfail_handler(line->connection, on_bad_certificate);
    xmpp_conn_set_sockopt_callback(line->connection, on_socket);
    if (account->ca_file)
        xmpp_conn_set_cafile(line->connection, account->ca_file);
    return line;
}

static gboolean has_peer(int fd)
{
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    return getpeername(fd, (struct sockaddr *)&peer, &size) == 0;
}

static void negotiate(Attempt *attempt)
{
    /* libstrophe's SCRAM is not safe in two threads: both would be told of a wrong password. */
    static GMutex logging_in;
    g_autoptr(GMutexLocker) turn = g_mutex_locker_new(&logging_in);
    DialledStream *line = attempt->line;
    gint64 give_up = g_get_monotonic_time() + ADDRESS_TIMEOUT_US;
    gboolean reached = FALSE;
    while (!line->open && !xmpp_conn_is_disconnected(line->connection) &&
           !attempt->certificate_fault && !g_cancellable_is_cancelled(attempt->stop) &&
           (reached || g_get_monotonic_time() < give_up)) {
        xmpp_run_once(line->context, TURN_MS);
        reached = reached || has_peer(line->fd);
    }
    attempt->reached |= reached;
}

static gboolean is_decided(const Attempt *attempt)
{
    return attempt->spoke || g_cancellable_is_cancelled(attempt->stop);
}

/* A stream error is one host's word, and another may do better. A refused password is not. */
static void pass_over(Attempt *attempt, const char *place)
{
    g_hash_table_add(attempt->refusers, g_strdup(place));
    g_free(attempt->refusal);
    attempt->refusal = g_steal_pointer(&attempt->line->refusal);
    attempt->other_host = g_steal_pointer(&attempt->line->other_host);
    attempt->spoke = FALSE;
    attempt->no_tls = FALSE;
}

/* Leaves a line in the attempt only if an XMPP server answered there, with no stream error. */
static void try_address(Attempt *attempt, GInetAddress *address, const Target *target)
{
    g_autofree char *host = g_inet_address_to_string(address);
    g_autofree char *place = g_strdup_printf("%s %u", host, target->port);
    if (g_hash_table_contains(attempt->refusers, place))
        return;
    attempt->line = dialled_stream_new(attempt->account, target->direct_tls);
    set_credentials(attempt, FALSE);
    /* A port that is shared with a web server may have shown another certificate. */
    g_autofree char *earlier_fault = g_steal_pointer(&attempt->certificate_fault);
    if (xmpp_connect_client(attempt->line->connection, host, target->port, on_event,
                            attempt->line) == XMPP_EOK)
        negotiate(attempt);
    g_cancellable_disconnect(attempt->stop, attempt->stop_handler);
    attempt->stop_handler = 0;
    if (attempt->line->refusal && !attempt->failure) {
        pass_over(attempt, place);
        g_clear_pointer(&earlier_fault, g_free);
    }
    if (attempt->spoke)
        return;
    g_clear_pointer(&attempt->line, dial_free_stream);
    if (!attempt->certificate_fault)
        attempt->certificate_fault = g_steal_pointer(&earlier_fault);
}

/* libstrophe would try only a host's first address, which may be IPv6 on a network without it. */
static void try_target(Attempt *attempt, GResolver *resolver, const Target *target)
{
    GList *addresses = g_resolver_lookup_by_name(resolver, target->host, attempt->stop, NULL);
    for (GList *at = addresses; at && !is_decided(attempt) && !attempt->other_host; at = at->next)
        try_address(attempt, at->data, target);
    g_resolver_free_addresses(addresses);
}

/* Wherever we are sent, the certificate is still checked against the account's domain. */
static void try_targets(Attempt *attempt)
{
    g_autoptr(GResolver) resolver = g_resolver_get_default();
    g_autoptr(GArray) targets = targets_find(attempt->account, resolver, attempt->stop);
    guint redirections = 0;
    for (guint i = 0; i < targets->len && !is_decided(attempt); i++) {
        try_target(attempt, resolver, &g_array_index(targets, Target, i));
        g_autofree char *other_host = g_steal_pointer(&attempt->other_host);
        if (other_host && redirections++ < MAX_REDIRECTIONS)
            targets_insert(targets, i + 1, other_host);
    }
}

static GError *explain(const Attempt *attempt)
{
    const Credentials *account = attempt->account;
    const char *server = account->server ? account->server : domain_of(account);
    if (attempt->certificate_fault)
        return g_error_new(DIAL_ERROR, DIAL_FAILURE_CERTIFICATE,
                           _("The certificate of %s cannot be trusted (%s). If the server has an "
                             "authority of its own, give its CA file."),
                           domain_of(account), attempt->certificate_fault);
    if (attempt->no_tls)
        return g_error_new(DIAL_ERROR, DIAL_FAILURE_NO_TLS,
                           _("The server %s offers no encryption, so the password was not sent."),
                           server);
    if (attempt->failure) {
        gboolean is_final = FALSE;
        g_autofree char *text = sasl_explain(attempt->failure, account->address, &is_final);
        return g_error_new_literal(DIAL_ERROR,
                                   is_final ? DIAL_FAILURE_PASSWORD : DIAL_FAILURE_REFUSED, text);
    }
    if (attempt->no_mechanism)
        return g_error_new(DIAL_ERROR, DIAL_FAILURE_REFUSED,
                           _("The server %s offers no way of logging in that this program knows."),
                           server);
    if (!attempt->reached)
        return g_error_new(DIAL_ERROR, DIAL_FAILURE_UNREACHABLE,
                           _("Cannot reach the server %s. Check the address and the network."),
                           server);
    if (attempt->refusal)
        return g_error_new(DIAL_ERROR, DIAL_FAILURE_REFUSED,
                           _("The server %s refused the connection: %s"), server, attempt->refusal);
    if (g_cancellable_is_cancelled(attempt->stop))
        return g_error_new(DIAL_ERROR, DIAL_FAILURE_UNREACHABLE,
                           _("The server %s did not answer in time."), server);
    return g_error_new(DIAL_ERROR, DIAL_FAILURE_LOST,
                       _("The server %s closed the connection before the log-in was complete."),
                       server);
}

static void dial_in_thread(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    Attempt *attempt = data;
    g_private_set(&current_attempt, attempt);
    try_targets(attempt);
    g_private_set(&current_attempt, NULL);
    if (attempt->line && attempt->line->open) {
        g_task_return_pointer(task, attempt->line, (GDestroyNotify)dial_free_stream);
        return;
    }
    GError *error = explain(attempt);
    g_clear_pointer(&attempt->line, dial_free_stream);
    g_task_return_error(task, error);
}

static gboolean on_timeout(void *stop)
{
    g_cancellable_cancel(stop);
    return G_SOURCE_REMOVE;
}

static guint timeout_seconds(void)
{
    const char *text = g_getenv("PARLOUR_CONNECT_TIMEOUT");
    guint64 seconds = 0;
    if (text && g_ascii_string_to_unsigned(text, 10, 1, 3600, &seconds, NULL))
        return (guint)seconds;
    return DEFAULT_TIMEOUT_S;
}

static void *prepare_library(void *unused)
{
    /* OpenSSL writes to the socket without MSG_NOSIGNAL. */
    (void)signal(SIGPIPE, SIG_IGN);
    xmpp_initialize();
    return NULL;
}

void dial_async(const Credentials *account, const char *resource, GCancellable *cancellable,
                GAsyncReadyCallback callback, void *data)
{
    static GOnce prepared = G_ONCE_INIT;
    g_once(&prepared, prepare_library, NULL);

    Attempt *attempt = g_new0(Attempt, 1);
    attempt->account = credentials_copy(account);
    attempt->resource = g_strdup(resource);
    attempt->refusers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    attempt->stop = g_cancellable_new();
    g_signal_connect_object(cancellable, "cancelled", G_CALLBACK(g_cancellable_cancel),
                            attempt->stop, G_CONNECT_SWAPPED);
    attempt->timeout = g_timeout_source_new(timeout_seconds() * 1000);
    g_source_set_callback(attempt->timeout, on_timeout, g_object_ref(attempt->stop),
                          g_object_unref);
    g_source_attach(attempt->timeout, NULL);

    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, attempt, (GDestroyNotify)attempt_free);
    g_task_run_in_thread(task, dial_in_thread);
}

DialledStream *dial_finish(GAsyncResult *result, GError **error)
{
    return g_task_propagate_pointer(G_TASK(result), error);
}
