/* GL contexts that need no display, through EGL. */
#ifndef OITC_HEADLESS_H
#define OITC_HEADLESS_H

#include <stdbool.h>

typedef enum HeadlessApi {
    HEADLESS_GLES3,
    HEADLESS_GLES2,
    HEADLESS_GL33,
    HEADLESS_GL45,
    HEADLESS_APIS
} HeadlessApi;

static inline bool headless_is_desktop(HeadlessApi api)
{
    return api == HEADLESS_GL33 || api == HEADLESS_GL45;
}

/* Zero means "default": GLES 3 with no default framebuffer. A driver may give a later version
 * than was asked for, as Mesa does; NVIDIA's gives the very one of desktop GL. */
typedef struct HeadlessDesc {
    HeadlessApi api;
    /* With a size, the default framebuffer is an RGBA8 pbuffer with exactly these: */
    int width, height;
    int depth_bits, stencil_bits, samples;
    bool srgb;
} HeadlessDesc;

typedef struct Headless Headless;

/* Makes the new context current. On failure gives NULL, and sets *why if `why` is not NULL. */
Headless *headless_create(const HeadlessDesc *desc, const char **why);
bool headless_make_current(Headless *headless);

/* Takes NULL too. */
void headless_destroy(Headless *headless);

/* Fits oit_desc.get_proc. */
void *headless_get_proc(const char *name);

#endif
