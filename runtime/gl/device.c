/* Loads GL, and reads what the device says of itself. The gate finds out what is true. */
#include "gl/gl.h"

#include <stdio.h>

#define OIT_GL_NAME(result, name, parameters) #name "\0"

/* Loads a list of functions into their consecutive members. Gives the first that is missing. */
#define LOAD(list, first, suffix) load_functions(get_proc, &gl->first, list(OIT_GL_NAME), suffix)

static const char *load_functions(void *(*get_proc)(const char *name), void *first,
                                  const char *names, const char *suffix)
{
    for (char *member = (char *)first; *names; names += strlen(names) + 1) {
        char name[64];
        snprintf(name, sizeof name, "gl%s%s", names, suffix);
        void *function = get_proc(name);
        if (!function)
            return names;
        /* ISO C has no cast from an object pointer to a function pointer. */
        memcpy(member, &function, sizeof function);
        member += sizeof(void (*)(void));
    }
    return NULL;
}

OIT_INTERNAL int oit_integer(const oit_gl *gl, unsigned name)
{
    int value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

OIT_INTERNAL bool oit_take_errors(oit_gl *gl)
{
    /* A lost context may answer with an error for ever. */
    int errors = 0;
    for (unsigned error; errors < 8 && (error = gl->GetError()); errors++)
        gl->exhausted |= error == GL_OUT_OF_MEMORY;
    return errors > 0;
}

static int read_version(oit_device *device, const char *text)
{
    const char *number = text + strcspn(text, "0123456789");
    const char *webgl = strstr(text, "WebGL");
    int version = number[0] && number[1] ? 10 * (number[0] - '0') + number[2] - '0' : 0;
    /* Emscripten puts the GLES version first. Without it, WebGL's own comes, which is one less. */
    if (webgl && webgl < number)
        version += 10;
    device->webgl = webgl;
    device->desktop = number == text;
    device->es2 = !device->desktop && version < 30;
    return version;
}

static void read_extensions(oit_device *device, const char *names)
{
    bool half = strstr(names, "EXT_color_buffer_half_float");
    bool full = strstr(names, "_color_buffer_float") || device->desktop;
    device->half_targets =
        device->es2 ? half && strstr(names, "OES_texture_half_float") : half || full;
    device->float_targets = device->desktop || (full && strstr(names, "EXT_float_blend"));
    device->float_filter = device->desktop || strstr(names, "OES_texture_float_linear");
    device->implicit_samples = strstr(names, "_multisampled_render_to_texture");
    /* WebGL lists extensions that are not enabled, and asking about those would be an error. */
    bool clips = device->desktop || (!device->webgl && strstr(names, "EXT_clip_cull_distance"));
    device->clip_distances = clips ? OIT_CLIP_DISTANCES : 0;
    device->multiview = !device->webgl && strstr(names, "OVR_multiview");
}

/* Desktop GL names its extensions one by one. */
static bool desktop_has(const oit_gl *gl, const char *extension)
{
    int index = oit_integer(gl, GL_NUM_EXTENSIONS);
    while (index-- && strcmp(gl->GetStringi(GL_EXTENSIONS, index), extension) != 0)
        continue;
    return index >= 0;
}

/* Loaders give an address for any name, so the version and the extensions say what exists. */
static void load_optional(oit_gl *gl, void *(*get_proc)(const char *name), int version,
                          const char *extensions)
{
    bool desktop = gl->device.desktop;
    const char *suffix = desktop || version >= 32 ? "" : NULL;
    if (!desktop)
        LOAD(OIT_GL_ES_FUNCTIONS, ClearDepthf, "");
    if (gl->device.es2)
        return;
    if (!desktop)
        LOAD(OIT_GL_TILE_FUNCTIONS, InvalidateFramebuffer, "");
    /* These are called only for a shader that has linked, and so proved them. */
    if (desktop || version >= 31)
        LOAD(OIT_GL_STORAGE_QUERIES, GetProgramResourceIndex, "");
    if (desktop) {
        LOAD(OIT_GL_STORAGE_FUNCTIONS, ShaderStorageBlockBinding, "");
        LOAD(OIT_GL_DOUBLE_FUNCTIONS, GetUniformdv, "");
        LOAD(OIT_GL_DESKTOP_FUNCTIONS, PolygonMode, "");
    }
    if (!suffix && strstr(extensions, "_draw_buffers_indexed"))
        suffix = strstr(extensions, "OES_draw_buffers_indexed") ? "OES" : "EXT";
    if (!suffix || LOAD(OIT_GL_INDEXED_QUERIES, GetIntegeri_v, "") ||
        LOAD(OIT_GL_INDEXED_MASK_FUNCTIONS, ColorMaski, suffix))
        return;
    /* NVIDIA gives 3.3 to a host that asks for it, and the rest as extensions. */
    if (desktop && (version >= 41 || desktop_has(gl, "GL_ARB_viewport_array")))
        LOAD(OIT_GL_VIEWPORT_FUNCTIONS, ViewportIndexedfv, "");
    if (desktop && version < 40)
        suffix = desktop_has(gl, "GL_ARB_draw_buffers_blend") ? "ARB" : NULL;
    if (suffix)
        LOAD(OIT_GL_INDEXED_BLEND_FUNCTIONS, BlendEquationSeparatei, suffix);
}

static int capped(int value, int most)
{
    return value < most ? value : most;
}

OIT_INTERNAL const char *oit_open_gl(oit_gl *gl, void *(*get_proc)(const char *name))
{
    static const unsigned char clear_black[4] = {0};
    oit_device *device = &gl->device;
    memset(gl, 0, sizeof *gl);
    const char *missing = LOAD(OIT_GL_ES2_FUNCTIONS, ActiveTexture, "");
    if (missing)
        return missing;
    const char *text = gl->GetString(GL_VERSION);
    if (!text)
        return "a current context";
    int version = device->version = read_version(device, text);
    if (version < (device->desktop ? 33 : 20))
        return "the features of GLES 2, WebGL or OpenGL 3.3";
    missing = device->es2 ? NULL : LOAD(OIT_GL_ES3_FUNCTIONS, BindSampler, "");
    if (missing)
        return missing;

    const char *extensions = device->desktop ? NULL : gl->GetString(GL_EXTENSIONS);
    extensions = extensions ? extensions : "";
    read_extensions(device, extensions);
    device->multiview |= device->desktop && desktop_has(gl, "GL_OVR_multiview");
    load_optional(gl, get_proc, version, extensions);
    device->last_unit = oit_integer(gl, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1;
    device->subpixel_bits = capped(oit_integer(gl, GL_SUBPIXEL_BITS), 8);
    device->draw_buffers =
        device->es2 ? 1 : capped(oit_integer(gl, GL_MAX_DRAW_BUFFERS), OIT_MOST_ATTACHMENTS);

    oit_image idle = {.width = 1, .height = 1, .format = oit_color_format(gl, OIT_BYTES, 4)};
    oit_fill_texture(gl, &idle, GL_NEAREST, clear_black);
    gl->idle_texture = idle.texture;
    oit_make_triangle(gl);
    return NULL;
}

OIT_INTERNAL void oit_close_gl(oit_gl *gl)
{
    oit_free_images(gl, UINT64_MAX);
    gl->DeleteTextures(1, &gl->idle_texture);
    gl->DeleteBuffers(1, &gl->triangle);
    gl->DeleteFramebuffers(1, &gl->stand_in);
    if (gl->questions.queries[0])
        gl->DeleteQueries(OIT_OPEN_QUESTIONS, gl->questions.queries);
    if (gl->vertex_array)
        gl->DeleteVertexArrays(1, &gl->vertex_array);
}
