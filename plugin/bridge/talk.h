/* The host's ordinary conversations, as far as the games take part in them. It outlasts both the
 * accounts' connections and the game process. */
#pragma once

#include "plugin/bridge/child.h"
#include "plugin/bridge/line.h"

/* Kept in memory only, for a board that opens later. */
#define TALK_MAX_CONVERSATIONS 32
#define TALK_MAX_LINES 8
/* And for a game process that is killed. */
#define TALK_MAX_UNANSWERED 64

typedef struct Talk Talk;

/* `host` and `child` must outlive it. */
Talk *talk_new(const ParlourHost *host, void *host_data, Child *child);
void talk_free(Talk *talk);

/* Does what a frame about a conversation asks. */
void talk_take_frame(Talk *talk, const Frame *frame);
/* The game process has ended, and the next one listens to nothing. */
void talk_stop_listening(Talk *talk);
/* A guest's lines are kept until the game process speaks in that conversation or leaves in good
 * order. After a crash the next one gets them, and tells by the id whether one has been played. */
gboolean talk_has_unanswered(const Talk *talk);
void talk_forget_unanswered(Talk *talk);
void talk_repeat_unanswered(Talk *talk, const char *account);

/* Whether the server delivers this for the second time, as it may after a lost connection. */
gboolean talk_is_repeat(Talk *talk, const char *account, const Line *line);
/* Takes `line` over. The game process gets it if it listens there, or if a guest wrote it. */
void talk_add(Talk *talk, const char *account, Line *line, gboolean is_guest);
