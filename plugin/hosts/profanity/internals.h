/* What Profanity exports beyond profapi.h, alike from 0.13 to 0.18. A Profanity that lacks one of
 * these refuses to load the adapter, and names it. */
#pragma once

#include <glib.h>

typedef struct prof_win_t ProfWin;

ProfWin *wins_get_console(void);
ProfWin *wins_get_chat(const char *contact);
ProfWin *wins_get_muc(const char *room);
int wins_get_current_num(void);
int win_unread(ProfWin *window);
/* As if the line had been typed in that window, which need not be the current one. */
gboolean cmd_process_input(ProfWin *window, char *line);
void chat_state_idle(void);
int connection_get_status(void);
#define PROFANITY_CONNECTED 1

/* Readline's, through which Profanity reads the keyboard. */
extern unsigned long rl_readline_state;
#define READLINE_RUNS_A_KEY 0x20
