/* Ed25519 signatures over an element's name and attributes. */
#pragma once

#include "base/xml.h"

typedef struct {
    guint8 bytes[32];
} PublicKey;

typedef struct {
    guint8 bytes[32];
} PrivateKey;

/* Holds the expanded key, which costs as much to make as a signature does. */
typedef struct Signer Signer;

Signer *signer_new(const PrivateKey *key);
void signer_free(Signer *signer);
PublicKey signer_public_key(const Signer *signer);
/* Sets the `sig` attribute. */
void signer_sign(const Signer *signer, XmlNode *element);

gboolean signature_is_good(const XmlNode *element, const PublicKey *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Signer, signer_free)
