#include "plugin/shell/room/banner.h"

#include <glib/gi18n.h>

#include "plugin/core/last-terms.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/notify.h"
#include "plugin/shell/desktop/sound.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/terms-chooser.h"
#include "plugin/shell/window/widgets.h"
#include "protocol/game/attributes.h"

#define USUAL_PLACES 8

static const char STYLE[] =
    ".duel-banner { padding: 8px 14px; border-radius: 10px; border: 2px solid transparent;"
    "  background: alpha(currentColor, 0.06); }"
    ".duel-banner.duel-calling { border-color: @theme_selected_bg_color;"
    "  background: alpha(@theme_selected_bg_color, 0.16); }";

typedef void (*Choice)(Evening *evening);

typedef struct {
    char *heading;
    char *detail;
    const char *button;
    Choice choice; /* NULL shows the button, but not to be pressed */
    gboolean calls_player;
} Words;

struct TournamentBanner {
    Lobby *lobby;
    GtkWidget *root;
    GtkWidget *heading;
    GtkWidget *detail;
    GtkWidget *button;
    GtkWidget *withdraw;
    GtkWidget *organise;
    GtkWidget *places;
    GtkWidget *with_bots;
    Choice choice;
};

static Words gathering_words(Evening *evening, const Tournament *tournament)
{
    const char *organiser = overview_name(evening_overview(evening), &tournament->organiser);
    g_autofree char *terms = game_terms_describe_with_game(&tournament->terms);
    Words words = {
        /* Translators: the terms, then two numbers of players. */
        .detail = g_strdup_printf(_("%s. Places taken: %u of %u. It starts when all are."), terms,
                                  MIN(tournament->count, tournament->places), tournament->places),
    };
    if (SAME_BYTES(&tournament->organiser, evening_key(evening))) {
        words.heading = g_strdup(_("Your tournament is open"));
        words.button = _("_Start Now");
        words.choice = evening_can_start(evening) ? evening_start : NULL;
    } else if (!evening_companion(evening, &tournament->organiser)) {
        words.heading = g_strdup_printf(_("The tournament waits for %s to come back"), organiser);
    } else if (evening_is_entered(evening)) {
        words.heading = g_strdup_printf(_("You have joined the tournament of %s"), organiser);
    } else {
        words.heading = g_strdup_printf(_("%s has opened a tournament"), organiser);
        words.button = _("_Join");
        words.choice = evening_can_enter(evening) ? evening_enter : NULL;
        words.calls_player = words.choice != NULL;
    }
    return words;
}

static Words offer_words(const GameOffer *offer)
{
    g_autofree char *name = player_name_clean(offer->opponent);
    Words words = {.heading = g_strdup_printf(_("Round %u: you play %s"), offer->round, name),
                   .button = _("_Play"),
                   .choice = offer->we_are_ready ? NULL : evening_take_offer,
                   .calls_player = !offer->we_are_ready};
    if (offer->we_are_ready) {
        words.detail = offer->they_are_ready
                           ? g_strdup(_("Starting the duel…"))
                           : g_strdup_printf(_("Waiting for %s to sit down."), name);
    } else {
        words.detail =
            g_strjoin(" ", offer->we_start ? _("You move first.") : _("They move first."),
                      _("Sit down within 3 minutes, or you are withdrawn."), NULL);
    }
    return words;
}

static Words running_words(Evening *evening, const Tournament *tournament)
{
    guint me = (guint)tournament_find(tournament, evening_key(evening));
    guint done = 0;
    guint own_left = 0;
    for (guint i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        done += pairing->state != PAIRING_OPEN;
        own_left += pairing->state == PAIRING_OPEN &&
                    (pairing->players[PLAYER_A] == me || pairing->players[PLAYER_B] == me);
    }
    Words words = {.heading = g_strdup_printf(_("Tournament: %u of %u pairings decided"), done,
                                              tournament->pairing_count)};
    if (evening_can_enter(evening)) {
        words.detail =
            g_strdup(_("You are out. Your games count as walkovers unless you come back."));
        words.button = _("Come _Back");
        words.choice = evening_enter;
    } else if (!evening_is_entered(evening)) {
        words.detail = game_terms_describe_with_game(&tournament->terms);
    } else {
        words.detail =
            g_strdup(own_left ? _("Your next game is offered here as soon as you and an opponent "
                                  "are both free.")
                              : _("You have played all your games."));
    }
    return words;
}

static Words finished_words(Evening *evening, const Tournament *tournament)
{
    const GameTable *game = game_table_of(tournament->terms.rules);
    const char *reasons[] = {
        [TIE_BREAK_NONE] = _("Ahead on points."),
        [TIE_BREAK_DIRECT] = _("Level on points, and ahead in the games between the leaders."),
        [TIE_BREAK_STRENGTH] = _("Level on points, and ahead on results against strong opponents."),
        [TIE_BREAK_MARGIN] = game && game->won_by_margin
                                 ? _(game->won_by_margin)
                                 : _("Level on points, and ahead on the scores of the games."),
        [TIE_BREAK_ENTRY] = _("Level on everything, and the first to have joined."),
    };
    const PublicKey *winner = &tournament->table[0].key;
    return (Words){
        .heading = SAME_BYTES(winner, evening_key(evening))
                       ? g_strdup(_("You win the tournament"))
                       : g_strdup_printf(_("%s wins the tournament"),
                                         overview_name(evening_overview(evening), winner)),
        .detail = g_strdup(reasons[tournament->tie_break]),
    };
}

static Words words_for(Evening *evening)
{
    const Tournament *tournament = evening_tournament(evening);
    GameOffer offer;
    if (!tournament) {
        return (Words){.heading = g_strdup(_("No tournament yet")),
                       .detail = g_strdup(_("A round robin: 3 to 16 players, and everyone plays "
                                            "everyone."))};
    }
    if (tournament->stage == TOURNAMENT_GATHERING) {
        return gathering_words(evening, tournament);
    }
    if (tournament->stage != TOURNAMENT_RUNNING) {
        return finished_words(evening, tournament);
    }
    return evening_offer(evening, &offer) ? offer_words(&offer)
                                          : running_words(evening, tournament);
}

static GtkWindow *window_of(const TournamentBanner *self)
{
    return GTK_WINDOW(gtk_widget_get_toplevel(self->root));
}

void banner_call_player(TournamentBanner *self)
{
    notify_player(window_of(self), gtk_label_get_text(GTK_LABEL(self->heading)),
                  gtk_label_get_text(GTK_LABEL(self->detail)));
    sound_play(SOUND_INVITATION);
}

void banner_refresh(TournamentBanner *self)
{
    Evening *evening = lobby_evening(self->lobby);
    gboolean may_speak = lobby_may_speak(self->lobby);
    Words words = words_for(evening);
    const char *before = gtk_label_get_text(GTK_LABEL(self->heading));
    gboolean is_news = *before && !g_str_equal(before, words.heading);
    widgets_set_label(self->heading, words.heading);
    widgets_set_label(self->detail, words.detail);
    if (is_news) {
        announce(self->root, words.heading);
        notify_withdraw(window_of(self));
    }
    if (is_news && words.calls_player && !evening_is_busy(evening)) {
        banner_call_player(self);
    }
    self->choice = words.choice;
    gtk_widget_set_visible(self->button, words.button != NULL);
    gtk_widget_set_sensitive(self->button, words.choice && may_speak);
    if (words.button && g_strcmp0(words.button, gtk_button_get_label(GTK_BUTTON(self->button)))) {
        gtk_button_set_label(GTK_BUTTON(self->button), words.button);
    }
    gtk_widget_set_visible(self->withdraw, evening_is_entered(evening));
    gtk_widget_set_visible(self->organise, evening_can_call(evening) && may_speak);
    (words.calls_player ? gtk_style_context_add_class : gtk_style_context_remove_class)(
        gtk_widget_get_style_context(self->root), "duel-calling");
    g_free(words.heading);
    g_free(words.detail);
}

static void on_chosen(TournamentBanner *self)
{
    if (self->choice) {
        lobby_choose(self->lobby, self->choice);
    }
}

static void on_withdraw(TournamentBanner *self)
{
    lobby_choose(self->lobby, evening_withdraw);
}

static void on_open(TournamentBanner *self)
{
    GameTerms terms = last_terms_get();
    gtk_spin_button_update(GTK_SPIN_BUTTON(self->places));
    gtk_popover_popdown(gtk_menu_button_get_popover(GTK_MENU_BUTTON(self->organise)));
    lobby_call_tournament(self->lobby, &terms,
                          (guint)gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->places)),
                          gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->with_bots)));
}

static GtkWidget *button_new(TournamentBanner *self, const char *label,
                             void (*clicked)(TournamentBanner *self))
{
    GtkWidget *button = widgets_new_button(label, G_CALLBACK(clicked), self);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    return button;
}

static GtkWidget *organise_new(TournamentBanner *self)
{
    GtkWidget *form = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   12, "margin", 14, NULL);
    widgets_add(form, terms_chooser_new(NULL, NULL));
    self->with_bots = widgets_add(
        form, widgets_new_check_button(_("_Bots may take the places left after a minute")));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->with_bots), TRUE);
    GtkWidget *line = widgets_add(form, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    GtkWidget *label = widgets_add(line, gtk_label_new_with_mnemonic(_("P_laces")));
    self->places =
        widgets_add(line, gtk_spin_button_new_with_range(TOURNAMENT_FEWEST, TOURNAMENT_MOST, 1));
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->places), USUAL_PLACES);
    gtk_label_set_mnemonic_widget(GTK_LABEL(label), self->places);
    GtkWidget *open = button_new(self, _("_Open the Tournament"), on_open);
    widgets_suggested(open);
    gtk_box_pack_end(GTK_BOX(screen_is_narrow() ? form : line), open, FALSE, FALSE, 0);
    gtk_widget_show_all(form);
    return g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("New _Tournament…"), "use-underline", TRUE,
                        "valign", GTK_ALIGN_CENTER, "popover",
                        g_object_new(GTK_TYPE_POPOVER, "child", form, NULL), NULL);
}

TournamentBanner *banner_new(Lobby *lobby)
{
    theme_add_css(STYLE);
    TournamentBanner *self = g_new0(TournamentBanner, 1);
    self->lobby = lobby;
    self->root = gtk_box_new(screen_row_orientation(), 12);
    widgets_styled(self->root, "duel-banner");
    gtk_widget_set_valign(widgets_add(self->root, layout_icon_new(NULL, 40)), GTK_ALIGN_START);
    GtkWidget *words =
        widgets_add(self->root, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                             "valign", GTK_ALIGN_CENTER, "hexpand", TRUE, NULL));
    self->heading = widgets_add(words, widgets_new_optional_label("large-title"));
    self->detail = widgets_add(words, widgets_new_optional_label("quiet"));
    if (!screen_is_narrow())
        g_object_set(self->heading, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    self->withdraw = widgets_add(self->root, button_new(self, _("With_draw"), on_withdraw));
    /* It keeps its place while it is hidden, so that Withdraw never comes under the pointer. */
    GtkWidget *slot =
        widgets_add(self->root, g_object_new(GTK_TYPE_BOX, "width-request", 130, NULL));
    self->button = widgets_add(slot, button_new(self, "", on_chosen));
    widgets_suggested(self->button);
    gtk_box_set_child_packing(GTK_BOX(slot), self->button, TRUE, TRUE, 0, GTK_PACK_START);
    self->organise = widgets_add(slot, organise_new(self));
    g_object_set_data_full(G_OBJECT(self->root), "duel-banner", self, g_free);
    return self;
}

GtkWidget *banner_widget(const TournamentBanner *self)
{
    return self->root;
}
