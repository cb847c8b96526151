/* The log-in window, and the keyring behind it. */
#pragma once

#include <gtk/gtk.h>

#include "client/xmpp/credentials.h"

typedef struct Login Login;

/* `account` has been checked and has a password. NULL cancels the attempt under way. */
typedef void (*LoginFunc)(const Credentials *account, void *data);

Login *login_new(GtkApplication *application, const Credentials *known, LoginFunc attempt,
                 void *data);
/* Shows the window. If `automatic`, logs in at once with the known or the keyring's password. */
void login_present(Login *login, gboolean automatic);
/* Ends the wait, and says what went wrong. */
void login_fail(Login *login, const char *cause, gboolean wrong_password);
/* Keeps the password in the keyring or forgets it, as the user chose. If keeping it fails, that
 * goes to the application's "problem" action. */
void login_succeed(Login *login);
void login_free(Login *login);
