#include "plugin/bridge/first-hint.h"

#include <fcntl.h>
#include <glib/gstdio.h>

/* Where the mark cannot be made there is no hint, rather than one at every start. */
bool first_hint_claim(ParlourBridge *bridge)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "parlour", NULL);
    g_autofree char *mark = g_build_filename(folder, "hinted", NULL);
    g_mkdir_with_parents(folder, 0700);
    int file = g_open(mark, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return file >= 0 && g_close(file, NULL);
}
