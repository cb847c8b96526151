/* What it takes to log in, and the command-line options that give it. */
#pragma once

#include <glib.h>

#define CREDENTIALS_MAX_PASSWORD 1024
#define CREDENTIALS_DEFAULT_PORT 5222

#define CREDENTIALS_ERROR credentials_error_quark()
GQuark credentials_error_quark(void);

typedef enum {
    CREDENTIALS_FAILURE_ADDRESS,
    CREDENTIALS_FAILURE_SERVER,
    CREDENTIALS_FAILURE_CA_FILE,
    CREDENTIALS_FAILURE_PASSWORD,
} CredentialsFailure;

typedef struct {
    char *address;
    char *password;
    char *server;  /* HOST or HOST:PORT; NULL to ask DNS */
    char *ca_file; /* trusted besides the system's authorities, or NULL */
} Credentials;

Credentials *credentials_new(void);
Credentials *credentials_copy(const Credentials *account);
void credentials_free(Credentials *account);
/* Wipes the old one from memory. */
void credentials_set_password(Credentials *account, const char *password);

/* Adds --account, --server, --ca-file and --password-fd. Parsing fills in `account`. */
void credentials_add_options(Credentials *account, GOptionContext *context);
/* Takes the first line. */
gboolean credentials_read_password(Credentials *account, int fd, GError **error);
gboolean credentials_load_password(Credentials *account, const char *path, GError **error);
/* Tidies what was typed, and checks everything but the password. */
gboolean credentials_check(Credentials *account, GError **error);

/* name@domain from what a person typed or pasted, with any resource kept. */
char *credentials_parse_address(const char *typed, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Credentials, credentials_free)
