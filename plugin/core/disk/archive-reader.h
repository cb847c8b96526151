/* Brings the lines that went to the account's other devices: from now on as carbon copies
 * (XEP-0280), and for the time that we were away from its archive (XEP-0313). It keeps our place in
 * the archive on disk, and lasts for one connection. */
#pragma once

#include "base/chat-message.h"

typedef struct ArchiveReader ArchiveReader;
typedef void (*ArchiveSend)(const char *iq, void *data);

ArchiveReader *archive_reader_new(const char *account, ArchiveSend send, void *data);
void archive_reader_free(ArchiveReader *reader);

/* For a host that reads no archive; call it before starting. Prosody keeps no offline copy of what
 * a dying connection swallows if that has asked the archive. So each connection that follows such a
 * one asks too, with or without a game, until one has missed nothing. */
void archive_reader_fetch_chat(ArchiveReader *reader, const char *full_address);
/* Whether that is the full address of such a connection before this one. */
gboolean archive_reader_is_earlier_asker(const ArchiveReader *reader, const char *address);

/* Call it after the first presence: Prosody keeps its offline messages from a client that has asked
 * the archive before that. Call it once. */
void archive_reader_start(ArchiveReader *reader, gboolean awaits_moves);
/* A game has begun. Asks for carbon copies, and keeps the place from now on. */
void archive_reader_follow(ArchiveReader *reader);
gboolean archive_reader_asked_for(const ArchiveReader *reader, const ChatMessage *message);
/* Pass in each message that has been dealt with. */
void archive_reader_note(ArchiveReader *reader, const ChatMessage *message);
/* Pass in each <iq/>. TRUE if with this one all that was missed has come. */
gboolean archive_reader_take_answer(ArchiveReader *reader, const XmlNode *iq);
