/* What the parts of the Pidgin adapter share. */
#pragma once

#define PURPLE_PLUGINS
#include <purple.h>

#include "plugin/bridge/parlour.h"

extern const ParlourApi *parlour;
/* NULL while the plugin is unloaded; menu items may outlive it. */
extern ParlourBridge *bridge;

/* rooms.c: the rooms that Pidgin has open. */
PurpleConversation *rooms_find_window(PurpleAccount *account, const char *address);
/* NULL unless we are in that room now. */
PurpleConvChat *rooms_find(PurpleAccount *account, const char *address);
gboolean rooms_is_own_nick(PurpleConvChat *room, const char *nick);

/* xmpp.c: accounts and stanzas. */
void xmpp_start(PurplePlugin *plugin);
/* The bare address of an XMPP account that is online, or else NULL. */
char *xmpp_address_of(PurpleAccount *account);
PurpleAccount *xmpp_find_account(const char *address);
void xmpp_send(const char *account, const char *stanza, void *data);
bool xmpp_is_contact(const char *account, const char *address, void *data);
const char *xmpp_contact_name(const char *account, const char *address, void *data);
bool xmpp_sees_presence(const char *account, const char *address, void *data);
bool xmpp_is_ignored(const char *account, ParlourPeerKind kind, const char *peer, void *data);
bool xmpp_connects_directly(const char *account, void *data);
/* Passes on a line that Pidgin has just read out of a stanza. */
void xmpp_hear(PurpleAccount *account, ParlourPeerKind kind, const char *peer, const char *markup);
/* The next line that is sent gets this id. Taking it back gives FALSE if one has had it. */
void xmpp_give_id(const char *id);
gboolean xmpp_take_id_back(void);
void xmpp_stop(void);

/* conversations.c: lines of text, to and from the player. */
void conversations_start(PurplePlugin *plugin);
void conversations_stop(void);
void conversations_note(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, void *data);
void conversations_show_missed(const char *account, ParlourPeerKind kind, const char *peer,
                               const char *text, long long sent_at, void *data);
void conversations_chat(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, void *data);
void conversations_say(const char *account, ParlourPeerKind kind, const char *peer,
                       const char *text, void *data);
void conversations_say_with_id(const char *account, ParlourPeerKind kind, const char *peer,
                               const char *text, const char *id, void *data);
void conversations_show(const char *account, ParlourPeerKind kind, const char *peer, void *data);

/* people.c: contacts and their avatars. */
const char *people_contacts(const char *account, void *data);
const char *people_avatar_file(const char *account, ParlourPeerKind kind, const char *peer,
                               void *data);
void people_stop(void);

/* first-hint.c */
void first_hint_start(PurplePlugin *plugin);

/* encryption.c */
ParlourPrivacy encryption_privacy(const char *account, ParlourPeerKind kind, const char *peer,
                                  void *data);

/* menus.c: the menus that Pidgin has signals for, and /parlour. */
void menus_start(PurplePlugin *plugin);
void menus_stop(void);
GList *menus_list_tools(PurplePlugin *plugin, void *context);

/* occupant-menu.c */
void occupant_menu_start(PurplePlugin *plugin);
void occupant_menu_stop(void);
