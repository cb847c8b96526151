/* What it takes to log in, and the command-line options that give it. */
#pragma once

#include <glib.h>

#define ACCOUNT_MAX_PASSWORD 1024
#define ACCOUNT_DEFAULT_PORT 5222

#define ACCOUNT_ERROR account_error_quark()
GQuark account_error_quark(void);

typedef enum {
    ACCOUNT_FAILURE_ADDRESS,
    ACCOUNT_FAILURE_SERVER,
    ACCOUNT_FAILURE_CA_FILE,
    ACCOUNT_FAILURE_PASSWORD,
} AccountFailure;

typedef struct {
    char *address;
    char *password;
    char *server;  /* HOST or HOST:PORT; NULL to ask DNS */
    char *ca_file; /* trusted besides the system's authorities, or NULL */
} Account;

Account *account_new(void);
Account *account_copy(const Account *account);
void account_free(Account *account);
/* Wipes the old one from memory. */
void account_set_password(Account *account, const char *password);

/* Adds --account, --server, --ca-file and --password-fd. Parsing fills in `account`. */
void account_add_options(Account *account, GOptionContext *context);
/* Takes the first line. */
gboolean account_read_password(Account *account, int fd, GError **error);
/* Tidies what was typed, and checks everything but the password. */
gboolean account_check(Account *account, GError **error);

/* name@domain from what a person typed or pasted, with any resource kept. */
char *account_parse_address(const char *typed, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Account, account_free)
