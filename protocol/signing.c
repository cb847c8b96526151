#include "protocol/signing.h"

#include <openssl/evp.h>
#include <string.h>

#include "protocol/game/attributes.h"

#define SIGNATURE_BYTES 64

G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_PKEY, EVP_PKEY_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EVP_MD_CTX, EVP_MD_CTX_free)

struct Signer {
    EVP_PKEY *key;
};

Signer *signer_new(const PrivateKey *key)
{
    Signer *signer = g_new0(Signer, 1);
    signer->key =
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, key->bytes, sizeof key->bytes);
    if (!signer->key)
        g_error("This system's OpenSSL has no Ed25519");
    return signer;
}

void signer_free(Signer *signer)
{
    EVP_PKEY_free(signer->key);
    g_free(signer);
}

PublicKey signer_public_key(const Signer *signer)
{
    PublicKey key = {0};
    size_t size = sizeof key.bytes;
    EVP_PKEY_get_raw_public_key(signer->key, key.bytes, &size);
    return key;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void append_with_nul(GString *out, const char *text)
{
    g_string_append_len(out, text, (gssize)strlen(text) + 1);
}

/* Servers reorder attributes, hence the sorting. Attributes that we do not know are covered too,
 * so that a later version can add some. */
static GString *signed_bytes(const XmlNode *element)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < element->attributes->len; i += 2) {
        if (!g_str_equal(element->attributes->pdata[i], "sig"))
            g_ptr_array_add(names, element->attributes->pdata[i]);
    }
    g_ptr_array_sort(names, compare_names);

    GString *bytes = g_string_new(NULL);
    append_with_nul(bytes, "parlour message");
    append_with_nul(bytes, element->name);
    for (guint i = 0; i < names->len; i++) {
        append_with_nul(bytes, names->pdata[i]);
        append_with_nul(bytes, xml_get(element, names->pdata[i]));
    }
    return bytes;
}

void signer_sign(const Signer *signer, XmlNode *element)
{
    g_autoptr(GString) bytes = signed_bytes(element);
    g_autoptr(EVP_MD_CTX) context = EVP_MD_CTX_new();
    guint8 signature[SIGNATURE_BYTES];
    size_t size = sizeof signature;
    if (EVP_DigestSignInit(context, NULL, NULL, NULL, signer->key) != 1 ||
        EVP_DigestSign(context, signature, &size, (guint8 *)bytes->str, bytes->len) != 1)
        g_error("OpenSSL could not sign");
    attribute_set_bytes(element, "sig", signature, size);
}

gboolean signature_is_good(const XmlNode *element, const PublicKey *key)
{
    guint8 signature[SIGNATURE_BYTES];
    if (!attribute_get_bytes(element, "sig", signature, sizeof signature))
        return FALSE;
    g_autoptr(GString) bytes = signed_bytes(element);
    g_autoptr(EVP_PKEY) checker =
        EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, key->bytes, sizeof key->bytes);
    g_autoptr(EVP_MD_CTX) context = EVP_MD_CTX_new();
    return checker && EVP_DigestVerifyInit(context, NULL, NULL, NULL, checker) == 1 &&
           EVP_DigestVerify(context, signature, sizeof signature, (guint8 *)bytes->str,
                            bytes->len) == 1;
}
