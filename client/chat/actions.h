/* What the main window's menus, buttons and shortcuts do. */
#pragma once

#include "client/chat/chat.h"

void actions_add(Chat *chat);
