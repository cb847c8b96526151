#include "plugin/shell/app/hosted-people.h"

#include "plugin/shell/people/people.h"

static void ask_for_contacts(void *channel)
{
    channel_send(channel, &(Frame){.type = FRAME_CONTACTS});
}

static void ask_for_avatar(const char *account, const char *peer, void *channel)
{
    channel_send(channel, &(Frame){.type = FRAME_AVATAR, .account = account, .peer = peer});
}

void hosted_people_use(Channel *channel)
{
    static const PeopleSource source = {ask_for_contacts, ask_for_avatar};
    people_set_source(channel ? &source : NULL, channel);
}

void hosted_people_take(const Frame *frame)
{
    if (frame->type == FRAME_AVATAR)
        people_set_avatar_file(frame->account, frame->peer, frame->text);
    else if (*frame->peer)
        people_add_contact(frame->account, frame->peer, frame->label,
                           (frame->number & FRAME_SEES_PRESENCE) != 0);
    else
        people_end_contacts();
}
