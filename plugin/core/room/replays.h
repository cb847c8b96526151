/* The records of tonight's games, which their players give to whoever asks. */
#pragma once

#include "plugin/core/account.h"
#include "protocol/evening/evening.h"

typedef struct Replays Replays;

/* `record` is NULL if nobody gave one. */
typedef void (*ReplayFound)(const Record *record, void *data);

Replays *replays_new(Account *account, const char *room, Evening *evening, ReplayFound found,
                     void *data);
void replays_free(Replays *replays);
/* In place of the last. It may be found before this returns. */
void replays_ask(Replays *replays, const GameId *duel);
/* FALSE if the element is about something else. */
gboolean replays_receive(Replays *replays, const XmlNode *element, const char *nick);
