/* What the plugin may ask of the chat. */
#pragma once

#include "plugin/bridge/parlour.h"

/* Each function's data is the Chat. */
extern const ParlourHost chat_host;
