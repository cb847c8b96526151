/* The main window's layout, and its banners. */
#pragma once

#include "client/chat/chat.h"

/* Fills in the chat's widgets. */
void window_build(Chat *chat, GtkApplication *application);
void window_show_connection(Chat *chat);
/* Shows the oldest request to become a contact, if there is one. */
void window_show_request(Chat *chat);
