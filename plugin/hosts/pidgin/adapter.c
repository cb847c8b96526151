#include "plugin/hosts/pidgin/adapter.h"

const ParlourApi *parlour;
ParlourBridge *bridge;
