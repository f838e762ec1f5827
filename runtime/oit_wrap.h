/* Optional: cuts a shader's text where an encoder goes, for oit_adopt.c. It needs no GL. */
#ifndef OIT_WRAP_H
#define OIT_WRAP_H

#include "oit.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { OIT_WRAP_SECOND_SOURCE = -2 }; /* the location of an output with `index = 1` */

typedef struct oit_wrap_desc {
    const char *text;
    bool fragment;
    oit_target target; /* the newest that the context runs */
    /* Old text is raised to the target's version. With this, it gets the most lenient dialect
     * instead: ES 1.00 as it is, or the compatibility profile. */
    bool lenient;
    const char *switches; /* lines for the head; may be NULL */
    bool keeps_main;      /* for tessellation control, whose barriers must stay in main */
    /* Gives the location of an output ("glow", "colors[1]"), or -1. Without it, the result is a
     * whole shader with no room for an encoder, of which a driver can be asked that. */
    int (*locate_output)(void *user, const char *name);
    void *user;
} oit_wrap_desc;

/* Writes an oit_stage's head, a zero byte, its body and a zero byte, as far as `capacity` allows.
 * Returns the size of it all, or 0 for a fragment shader with no output. */
size_t oit_wrap(const oit_wrap_desc *desc, char *out, size_t capacity);

/* Turns the name that a driver gives a uniform, attribute or block of wrapped text into the one
 * that the text had, in place. False if it is that already. */
bool oit_wrap_own_name(char *name);

#ifdef __cplusplus
}
#endif

#endif
