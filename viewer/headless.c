#include "headless.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CONFIGS = 256 };

struct Headless {
    EGLDisplay display;
    EGLContext context;
    EGLSurface surface;
    EGLenum api;
};

/* A process has one such display, which all its contexts share, so it is never terminated. */
static EGLDisplay open_display(void)
{
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (display == EGL_NO_DISPLAY)
        display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    return eglInitialize(display, NULL, NULL) ? display : EGL_NO_DISPLAY;
}

/* eglChooseConfig reads sizes as minimums. */
static bool matches_exactly(EGLDisplay display, EGLConfig config, const HeadlessDesc *desc)
{
    const EGLint wanted[][2] = {
        {EGL_RED_SIZE, 8},
        {EGL_ALPHA_SIZE, 8},
        {EGL_DEPTH_SIZE, desc->depth_bits},
        {EGL_STENCIL_SIZE, desc->stencil_bits},
        {EGL_SAMPLES, desc->samples > 1 ? desc->samples : 0},
    };
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        EGLint value = 0;
        if (!eglGetConfigAttrib(display, config, wanted[i][0], &value) || value != wanted[i][1])
            return false;
    }
    return true;
}

static EGLConfig choose_config(EGLDisplay display, const HeadlessDesc *desc)
{
    static const EGLint renderable[] = {
        [HEADLESS_GLES3] = EGL_OPENGL_ES3_BIT,
        [HEADLESS_GLES2] = EGL_OPENGL_ES2_BIT,
        [HEADLESS_GL33] = EGL_OPENGL_BIT,
        [HEADLESS_GL45] = EGL_OPENGL_BIT,
    };
    const EGLint attributes[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                 renderable[desc->api], EGL_NONE};
    EGLConfig configs[MOST_CONFIGS];
    EGLint count = 0;
    eglChooseConfig(display, attributes, configs, MOST_CONFIGS, &count);
    for (EGLint i = 0; i < count; i++)
        if (desc->width == 0 || matches_exactly(display, configs[i], desc))
            return configs[i];
    return NULL;
}

static EGLContext create_context(EGLDisplay display, EGLConfig config, HeadlessApi api)
{
    /* The core profile is EGL's default. */
    static const EGLint attributes[][5] = {
        [HEADLESS_GLES3] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE},
        [HEADLESS_GLES2] = {EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE},
        [HEADLESS_GL33] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE},
        [HEADLESS_GL45] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE},
    };
    return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes[api]);
}

static EGLSurface create_pbuffer(EGLDisplay display, EGLConfig config, const HeadlessDesc *desc)
{
    const EGLint attributes[] = {
        EGL_WIDTH,
        desc->width,
        EGL_HEIGHT,
        desc->height,
        desc->srgb ? EGL_GL_COLORSPACE : EGL_NONE,
        EGL_GL_COLORSPACE_SRGB,
        EGL_NONE,
    };
    return eglCreatePbufferSurface(display, config, attributes);
}

/* Gives NULL, or what went wrong. */
static const char *start(Headless *headless, const HeadlessDesc *desc)
{
    headless->display = open_display();
    if (headless->display == EGL_NO_DISPLAY)
        return "EGL has no display to draw without a window (is libegl-mesa0 installed?)";
    headless->api = headless_is_desktop(desc->api) ? EGL_OPENGL_API : EGL_OPENGL_ES_API;
    EGLConfig config = choose_config(headless->display, desc);
    if (!config || !eglBindAPI(headless->api))
        return "EGL has no framebuffer of this kind for this version of GL";
    headless->context = create_context(headless->display, config, desc->api);
    if (headless->context == EGL_NO_CONTEXT)
        return "EGL cannot make a context for this version of GL";
    if (desc->width > 0) {
        headless->surface = create_pbuffer(headless->display, config, desc);
        if (headless->surface == EGL_NO_SURFACE)
            return "EGL cannot make a pbuffer of this size";
    }
    return headless_make_current(headless) ? NULL : "EGL cannot make the context current";
}

Headless *headless_create(const HeadlessDesc *desc, const char **why)
{
    Headless *headless = calloc(1, sizeof *headless);
    const char *failure = headless ? start(headless, desc) : "out of memory";
    if (!failure)
        return headless;
    if (why)
        *why = failure;
    headless_destroy(headless);
    return NULL;
}

bool headless_make_current(Headless *headless)
{
    return eglBindAPI(headless->api) && eglMakeCurrent(headless->display, headless->surface,
                                                       headless->surface, headless->context);
}

void headless_destroy(Headless *headless)
{
    if (!headless)
        return;
    if (headless->context != EGL_NO_CONTEXT) {
        if (eglGetCurrentContext() == headless->context)
            eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
    }
    if (headless->surface != EGL_NO_SURFACE)
        eglDestroySurface(headless->display, headless->surface);
    free(headless);
}

void *headless_get_proc(const char *name)
{
    /* ISO C has no cast from a function pointer to a data pointer. */
    void (*function)(void) = eglGetProcAddress(name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}
