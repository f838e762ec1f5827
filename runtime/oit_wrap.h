/* Optional: cuts a shader's text where an encoder goes, for oit_adopt.c. It needs no GL. */
#ifndef OIT_WRAP_H
#define OIT_WRAP_H

#include "oit.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oit_wrap_desc {
    const char *text;
    bool fragment;
    oit_target target;
    /* Old text is raised to the target's version. With this, it gets the most lenient dialect
     * instead: ES 1.00 as it is, or the compatibility profile. */
    bool lenient;
    const char *switches; /* lines for the head; may be NULL */
} oit_wrap_desc;

/* Writes an oit_stage's head, a zero byte, its body and a zero byte, as far as `capacity` allows.
 * To link the two with no encoder, define `oitc_storage` between them as an output's qualifiers.
 * Returns the size of it all, or 0 for a fragment shader with no vec4 output. */
size_t oit_wrap(const oit_wrap_desc *desc, char *out, size_t capacity);

/* Turns the name that a driver gives a uniform, attribute or block of wrapped text into the one
 * that the text had, in place. False if it is that already. */
bool oit_wrap_own_name(char *name);

#ifdef __cplusplus
}
#endif

#endif
