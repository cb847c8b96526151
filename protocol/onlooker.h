/* A duel as the room sees it: only the moves that both players signed. Like a Duel, it touches
 * no socket, file or clock. */
#pragma once

#include "protocol/game/record.h"
#include "protocol/message.h"

typedef struct Onlooker Onlooker;

/* NULL unless the snapshot is signed by one of the players whom it names. */
Onlooker *onlooker_new(const Message *snapshot);
void onlooker_free(Onlooker *onlooker);
/* Whether the message was a player's own. */
gboolean onlooker_receive(Onlooker *onlooker, const Message *message);

/* Applies the next move, while the game is behind; as playthrough_step(). */
void onlooker_step(Onlooker *onlooker, const void *prepared);

const char *onlooker_name(const Onlooker *onlooker, Player player);
const GameTerms *onlooker_terms(const Onlooker *onlooker);
/* Before this game. */
Series onlooker_series(const Onlooker *onlooker);
guint onlooker_late_clicks(const Onlooker *onlooker, Player player);
/* Whether an adjournment has stopped the clock of the player on turn. */
gboolean onlooker_is_adjourned(const Onlooker *onlooker);
const Playthrough *onlooker_game(const Onlooker *onlooker);
Outcome onlooker_outcome(const Onlooker *onlooker);
Record *onlooker_to_record(const Onlooker *onlooker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Onlooker, onlooker_free)
