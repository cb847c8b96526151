#include "client/chat/ui/style.h"

#include "plugin/shell/desktop/theme.h"

static const char style[] =
    ".people { background: @theme_bg_color; }"
    ".people row { margin: 1px 6px; padding: 5px 6px; border-radius: 8px; }"
    ".people row:selected { background: alpha(@theme_fg_color, 0.12); color: @theme_fg_color; }"
    ".people row:selected label { color: inherit; outline-color: alpha(@theme_fg_color, 0.5); }"
    ".people row:selected { outline-color: alpha(@theme_fg_color, 0.5); }"
    ".section { margin: 12px 12px 4px; font-size: smaller; font-weight: bold; opacity: 0.7; }"
    ".detail { font-size: smaller; opacity: 0.75; }"
    ".people row label.avatar { min-width: 32px; min-height: 32px; border-radius: 99px;"
    "  color: white; font-weight: bold; }"
    ".people row label.unread { min-width: 10px; padding: 1px 5px; border-radius: 99px;"
    "  background: #1c71d8; color: white; font-size: smaller; font-weight: bold; }"
    ".tint0 { background: #1c71d8; } .tint1 { background: #1b7f53; }"
    ".tint2 { background: #c64600; } .tint3 { background: #9141ac; }"
    ".tint4 { background: #0f7b8a; } .tint5 { background: #c0346c; }"
    ".absent .avatar { background: #77767b; opacity: 0.55; }"
    ".heading { font-weight: bold; }"
    ".large { font-size: 150%; font-weight: bold; }"
    ".strip { padding: 8px 12px; }";

void style_load(void)
{
    theme_init();
    theme_add_css(style);
}
