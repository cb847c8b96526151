/* How every program ends. */
#pragma once

#include <glib.h>

/* A cancelled task's thread may still be inside OpenSSL, GnuTLS or a picture's decoder, and exit()
 * would free that library's state beneath it. So this skips the libraries' exit handlers. */
G_NORETURN void leave_program(int status);
