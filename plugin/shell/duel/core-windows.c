#include "plugin/shell/duel/core-windows.h"

#include "plugin/shell/duel/match-windows.h"
#include "plugin/shell/room/room-window.h"
#include "plugin/shell/table/games.h"

static void present_match(Core *core, Match *match)
{
    if (game_table_of(match_view(match)->terms.rules) && app_open_display()) {
        match_windows_present(match);
    } else {
        match_release(match);
    }
}

static void present_lobby(Core *core, Lobby *lobby, gboolean is_asked_for)
{
    if (app_open_display()) {
        room_window_present(lobby, is_asked_for);
    } else {
        lobby_release(lobby);
    }
}

static void close_duel_windows(void *data, GObject *core)
{
    match_windows_close_all();
    room_window_close_all();
}

static gboolean has_table(const Rules *rules)
{
    return game_table_of(rules) != NULL;
}

void core_windows_attach(Core *core)
{
    core_set_games(core, has_table);

    g_object_weak_ref(G_OBJECT(core), close_duel_windows, NULL);
    g_signal_connect(core, "present-match", G_CALLBACK(present_match), NULL);
    g_signal_connect(core, "present-lobby", G_CALLBACK(present_lobby), NULL);
}
