#include "plugin/bridge/guest-line.h"

gboolean guest_line_is_play(const char *account, const char *peer, const char *text)
{
    return FALSE;
}
