<message from='r@test/B' type='error' id='parlour-g1'><error><forbidden xmlns='urn:ietf:params:xml:ns:xmpp-stanzas'/></error></message>
