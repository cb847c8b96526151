#include "plugin/bridge/guest-line.h"

#include "plugin/core/guest/guest-list.h"
#include "protocol/guest/input.h"

GuestLine guest_line_classify(const char *account, const char *peer, const char *text)
{
    GuestMeaning meaning = guest_input_read(text).meaning;
    if (meaning == GUEST_CONVERSATION)
        return GUEST_LINE_CONVERSATION;
    ShelvedDuel duel;
    switch (guest_list_find(&(GuestKey){.account = account, .guest = peer}, &duel)) {
    case GUEST_PLAYING:
        return meaning == GUEST_YES || meaning == GUEST_NO ? GUEST_LINE_CONVERSATION
                                                           : GUEST_LINE_MOVE;
    case GUEST_INVITED:
        /* A move may come on the heels of the yes. */
        return GUEST_LINE_ANSWER;
    case GUEST_FORMER:
        return guest_asks_to_play(meaning) ? GUEST_LINE_ANSWER : GUEST_LINE_CONVERSATION;
    default:
        return GUEST_LINE_CONVERSATION;
    }
}
