/* The rules of every game in the list that two can play. They need no display. */
#pragma once

void all_rules_register(void);
