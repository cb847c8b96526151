<presence from='r@test/B' type='unavailable'><x xmlns='http://jabber.org/protocol/muc#user'><item role='visitor' nick='C'/><status code='303'/><status code='110'/></x></presence>
