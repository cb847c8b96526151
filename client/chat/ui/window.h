/* The main window: the list of people, the pages beside it, and the banners above. */
#pragma once

#include "client/chat/ui/people.h"
#include "client/xmpp/contacts.h"

#define WINDOW_TYPE (window_get_type())
G_DECLARE_FINAL_TYPE(ChatWindow, window, PARLOUR, WINDOW, GtkApplicationWindow)

/* Takes `games` over, and leaves its button out if it is empty. */
ChatWindow *window_new(GtkApplication *application, Session *session, Contacts *contacts,
                       People *sidebar, GMenuModel *games);
void window_add_page(ChatWindow *window, GtkWidget *page);
/* NULL shows the welcome page. */
void window_show_page(ChatWindow *window, GtkWidget *page);
void window_report(ChatWindow *window, const char *problem);
