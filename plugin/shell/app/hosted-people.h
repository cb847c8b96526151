/* Carries the windows' questions about people to the bridge, and its answers back. */
#pragma once

#include "plugin/bridge/channel.h"

/* NULL ends it. */
void hosted_people_use(Channel *channel);
/* A FRAME_CONTACTS or a FRAME_AVATAR. */
void hosted_people_take(const Frame *frame);
