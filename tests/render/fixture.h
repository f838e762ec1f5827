/* A small host engine for render tests: real GL, the real compiler and the real runtime. */
#ifndef TEST_FIXTURE_H
#define TEST_FIXTURE_H

#include "headless.h"
#include "oitc.h"
#include "oracle.h"
#include "support.h"

#include <GLES3/gl3.h>
#include <string.h>

/* Zero means "default": 64x48, RGBA32F with a 24-bit depth renderbuffer, every technique. */
typedef struct RigDesc {
    HeadlessApi api;
    int width, height, samples;
    GLenum color_format, depth_format;
    bool depth_texture, no_depth;
    bool default_framebuffer; /* RGBA8 */
    int default_depth_bits;
    /* Make the device a weaker one: "3.0", and extensions as "-GL_EXT_float_blend -GL_...". */
    const char *version, *lacks;
    oit_desc oit;
} RigDesc;

/* A quad with uv 0..1, drawn through the stock vertex shader's attributes and uniforms. */
typedef struct Thing {
    oit_material *material;
    Quad quad; /* its tint goes to the parameter `tint`, if there is one */
} Thing;

typedef struct Rig {
    RigDesc desc;
    Headless *headless;
    oit_context *oit;
    GLuint framebuffer, color, depth;
    /* What rig_draw uses; tests change these. */
    Camera camera; /* 45 degrees, 0.1 to 1000 */
    float background[4];
    oit_frame frame;
    const oit_draw *draws;                    /* one for each thing, or NULL */
    void (*after_pass)(const oit_pass *pass); /* called when its draws are made */
    /* What the runtime reported. */
    int events[OIT_ERROR_MEMORY + 1];
    char *messages;
    oit_material *panes[PANE_KINDS];
    oitc_result *results[256];
    int result_count;
} Rig;

Rig *rig_open(RigDesc desc);

/* Whether EGL has such a default framebuffer. Mesa must; other drivers lack some. */
bool rig_has_window(RigDesc desc);

/* Fails the test if GL holds an error. */
void rig_close(Rig *rig);

/* Makes the GL context, the quad and the target anew, as after a lost context. */
void rig_lose_context(Rig *rig);
void rig_resize(Rig *rig, int width, int height);

/* Compiles .mat text for the rig's GL, in the working folder. The rig frees the result. */
const oitc_material *rig_compile(Rig *rig, const char *text);
oit_material *rig_load(Rig *rig, const char *text);

/* A double-sided material of one flat `tint`. */
oit_material *rig_pane(Rig *rig, PaneKind kind);

/* A flat pane that fills the view at a distance. */
Thing rig_sheet(Rig *rig, PaneKind kind, float distance, const float tint[4]);
#define RGBA(...) ((const float[4]){__VA_ARGS__})

/* Points a function pointer at what a loader gave. ISO C has no cast for that. */
#define set_function(pointer, address)                                                             \
    memcpy((void *)&(pointer), &(void *){address}, sizeof(pointer))

/* An RGBA8 texture that is sampled by nearest texel. The first row is at v = 0. */
GLuint rig_texture(int width, int height, const unsigned char *texels);

/* Binds the target, sets the viewport to all of it, and clears it. */
void rig_clear(Rig *rig);

/* Sets the bound material's matrices, and draws the quad. */
void rig_draw_quad(const Rig *rig, const oit_material *material, const Quad *quad);

/* One frame over what the target holds; far things go first where the pass asks for that. */
void rig_frame(Rig *rig, oit_technique technique, const Thing *things, int count);

/* The target as RGBA floats, bottom row first. Fails the test if GL holds an error. */
float *rig_read(Rig *rig);

/* Clears, draws a frame, and reads it. */
float *rig_draw(Rig *rig, oit_technique technique, const Thing *things, int count);
float *rig_draw_scene(Rig *rig, oit_technique technique, const Scene *scene);

/* Whether this GL loses a faint layer that is added to a half-float target. */
bool rig_rounds_halves_down(Rig *rig);

const float *rig_pixel(const Rig *rig, const float *picture, int x, int y);
const float *rig_centre(const Rig *rig, const float *picture);
float rig_difference(const Rig *rig, const float *first, const float *second);

void check_color(const float *pixel, const float *expected, int channels, float tolerance,
                 int line);
#define assert_rgb(pixel, ...) check_color(pixel, RGBA(__VA_ARGS__), 3, 2 / 255.0f, __LINE__)
#define assert_rgba(pixel, ...) check_color(pixel, RGBA(__VA_ARGS__), 4, 2 / 255.0f, __LINE__)

#define add_technique_test(tests, test)                                                            \
    tcase_add_loop_test(tests, test, OIT_EXACT, OIT_TECHNIQUE_COUNT)

/* Runs a test once for each row of a table. In a browser, the rows' names pick and skip them. */
#ifndef NAME_ROW
#define NAME_ROW(name) (void)(name)
#endif
#define add_table_test(tests, test, rows)                                                          \
    for (int row = 0; row < COUNT_OF(rows); row++) {                                               \
        NAME_ROW((rows)[row].name);                                                                \
        tcase_add_loop_test(tests, test, row, row + 1);                                            \
    }

#endif
