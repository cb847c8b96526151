/* The look of the chat's windows. */
#pragma once

void style_load(void);
