#include "plugin/shell/duel/match-windows.h"

#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/duel/duel-window.h"
#include "plugin/shell/duel/invitation-list.h"
#include "plugin/shell/duel/waiting-window.h"
#include "plugin/shell/room/room-window.h"

typedef enum {
    PLACE_WAITING,
    PLACE_INVITATION,
    PLACE_REMATCH, /* under the finished board */
    PLACE_BOARD,
} Place;

typedef struct {
    Match *match;
    Place place;
    GtkWidget *holder; /* a window, or an invitation's card */
} Placement;

static GList *seats;

static void free_seat(Placement *seat)
{
    seats = g_list_remove(seats, seat);
    g_signal_handlers_disconnect_by_data(seat->match, seat);
    g_signal_handlers_disconnect_by_data(seat->holder, seat);
    if (seat->place == PLACE_REMATCH &&
        duel_window_get_rematch(DUEL_WINDOW(seat->holder)) == seat->match &&
        !gtk_widget_in_destruction(seat->holder)) {
        duel_window_set_rematch(DUEL_WINDOW(seat->holder), NULL);
    }
    g_autoptr(Match) match = seat->match;
    g_free(seat);
    match_release(match);
}

/* The open window of the finished duel that this match follows, or NULL. */
static DuelWindow *find_earlier_board(const MatchView *view)
{
    for (GList *each = seats; each && view->rematch_of; each = each->next) {
        const Placement *seat = each->data;
        const MatchView *other = match_view(seat->match);
        if (seat->holder && seat->place == PLACE_BOARD && other->phase == MATCH_OVER &&
            other->terms.rules == view->terms.rules && g_str_equal(other->id, view->rematch_of) &&
            g_str_equal(other->account, view->account)) {
            return DUEL_WINDOW(seat->holder);
        }
    }
    return NULL;
}

static DuelWindow *find_last_round(Match *match)
{
    for (GList *each = seats; each; each = each->next) {
        const Placement *seat = each->data;
        if (seat->holder && seat->place == PLACE_BOARD &&
            duel_window_awaits_round(DUEL_WINDOW(seat->holder), match)) {
            return DUEL_WINDOW(seat->holder);
        }
    }
    return NULL;
}

static gboolean fits_under_board(Match *match)
{
    const MatchView *view = match_view(match);
    DuelWindow *board = find_earlier_board(view);
    Match *rival = board ? duel_window_get_rematch(board) : NULL;
    gboolean taken = rival && rival != match && match_view(rival)->phase != MATCH_CLOSED;
    return board && !taken && !view->no_parlour && !view->ask_public;
}

static Place place_for(const Placement *seat)
{
    MatchPhase phase = match_view(seat->match)->phase;
    if (phase == MATCH_PLAYING || phase == MATCH_OVER) {
        return PLACE_BOARD;
    }
    gboolean needs_card = seat->place == PLACE_REMATCH && match_view(seat->match)->ask_public;
    if (seat->holder && !needs_card && (phase == MATCH_JOINING || phase == MATCH_CLOSED)) {
        return seat->place;
    }
    if ((!seat->holder || seat->place == PLACE_REMATCH) && fits_under_board(seat->match)) {
        return PLACE_REMATCH;
    }
    return phase == MATCH_INVITED ? PLACE_INVITATION : PLACE_WAITING;
}

/* Lets go of the matches in this window, those on its board too if `all`. */
static void clear_window(DuelWindow *window, gboolean all)
{
    GList *each = seats;
    while (each) {
        Placement *seat = each->data;
        each = each->next;
        if (seat->holder == GTK_WIDGET(window) && (all || seat->place == PLACE_REMATCH)) {
            free_seat(seat);
            each = seats;
        }
    }
}

/* A board takes the keyboard only from the window that it replaces. Otherwise a space typed in
 * a chat would open a cell. */
static GtkWidget *open_board(Match *match, gboolean has_focus)
{
    DuelWindow *window = find_earlier_board(match_view(match));
    window = window ? window : find_last_round(match);
    if (window) {
        clear_window(window, TRUE);
    } else {
        window = duel_window_new(match_view(match)->terms.rules);
    }
    duel_window_set_match(window, match);
    if (has_focus) {
        gtk_window_present(GTK_WINDOW(window));
    } else if (!gtk_widget_get_visible(GTK_WIDGET(window))) {
        notify_show_quietly(GTK_WINDOW(window));
        notify_player(GTK_WINDOW(window), gtk_window_get_title(GTK_WINDOW(window)),
                      match_view(match)->status);
    }
    return GTK_WIDGET(window);
}

static GtkWidget *open_place(Place place, Match *match, gboolean has_focus)
{
    if (place == PLACE_BOARD) {
        return open_board(match, has_focus);
    }
    if (place == PLACE_INVITATION) {
        return invitation_list_add(match);
    }
    if (place == PLACE_WAITING) {
        GtkWindow *window = waiting_window_new(match);
        gtk_window_present(window);
        return GTK_WIDGET(window);
    }
    DuelWindow *board = find_earlier_board(match_view(match));
    clear_window(board, FALSE);
    duel_window_set_rematch(board, match);
    return GTK_WIDGET(board);
}

static GtkWindow *window_of(const Placement *seat)
{
    return GTK_WINDOW(gtk_widget_get_toplevel(seat->holder));
}

static void take_place(Placement *seat)
{
    Place place = place_for(seat);
    if (seat->holder && place == seat->place) {
        return;
    }
    gboolean has_focus = seat->holder
                             ? gtk_window_is_active(window_of(seat))
                             : match_view(seat->match)->asked_for || room_window_is_active();
    GtkWidget *left = g_steal_pointer(&seat->holder);
    if (left) {
        g_signal_handlers_disconnect_by_data(left, seat);
    }
    if (left && seat->place == PLACE_REMATCH) {
        duel_window_set_rematch(DUEL_WINDOW(g_steal_pointer(&left)), NULL);
    }
    seat->place = place;
    seat->holder = open_place(place, seat->match, has_focus);
    g_signal_connect_swapped(seat->holder, "destroy", G_CALLBACK(free_seat), seat);
    /* Only now, so that the process is never without a window. */
    if (left) {
        gtk_widget_destroy(left);
    }
}

void match_windows_present(Match *match)
{
    for (GList *each = seats; each; each = each->next) {
        Placement *seat = each->data;
        if (seat->match == match) {
            take_place(seat);
            gtk_window_present(window_of(seat));
            return;
        }
    }
    Placement *seat = g_new0(Placement, 1);
    seat->match = g_object_ref(match);
    seats = g_list_prepend(seats, seat);
    g_signal_connect_swapped(match, "changed", G_CALLBACK(take_place), seat);
    take_place(seat);
}

void match_windows_close_all(void)
{
    while (seats) {
        gtk_widget_destroy(GTK_WIDGET(window_of(seats->data)));
    }
}
