#include "fixture.h"

#include "spy.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void note_report(void *user, oit_event event, const char *message)
{
    Rig *rig = user;
    rig->events[event]++;
    rig->messages = format_text("%s%s\n", rig->messages, message);
}

static void make_quad(HeadlessApi api)
{
    /* Position, normal and uv, at locations 0 to 2. */
    static const float corners[4][8] = {{-1, -1, 0, 0, 0, 1, 0, 0},
                                        {1, -1, 0, 0, 0, 1, 1, 0},
                                        {-1, 1, 0, 0, 0, 1, 0, 1},
                                        {1, 1, 0, 0, 0, 1, 1, 1}};
    GLuint name;
    if (api != HEADLESS_GLES2) {
        glGenVertexArrays(1, &name);
        glBindVertexArray(name);
    }
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    for (size_t i = 0; i < 3; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes buffer offsets as pointers */
        const void *offset = (const void *)(12 * i);
        glVertexAttribPointer(i, i < 2 ? 3 : 2, GL_FLOAT, GL_FALSE, sizeof *corners, offset);
        glEnableVertexAttribArray(i);
    }
}

static GLuint attach_renderbuffer(const RigDesc *desc, GLenum point, GLenum format, int samples)
{
    GLuint name;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    if (samples)
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, desc->width,
                                         desc->height);
    else
        glRenderbufferStorage(GL_RENDERBUFFER, format, desc->width, desc->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    return name;
}

static GLuint nearest_texture(void)
{
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return name;
}

static bool has_stencil(const RigDesc *desc)
{
    return desc->depth_format == GL_DEPTH24_STENCIL8 || desc->depth_format == GL_DEPTH32F_STENCIL8;
}

static void make_target(Rig *rig)
{
    const RigDesc *desc = &rig->desc;
    if (desc->default_framebuffer)
        return;
    GLenum point = has_stencil(desc) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    glGenFramebuffers(1, &rig->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, rig->framebuffer);
    rig->color = attach_renderbuffer(desc, GL_COLOR_ATTACHMENT0, desc->color_format, desc->samples);
    if (desc->depth_texture) {
        rig->depth = nearest_texture();
        glTexStorage2D(GL_TEXTURE_2D, 1, desc->depth_format, desc->width, desc->height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, rig->depth, 0);
        glBindTexture(GL_TEXTURE_2D, 0);
    } else if (!desc->no_depth) {
        rig->depth = attach_renderbuffer(desc, point, desc->depth_format, desc->samples);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        give_up("the rig's framebuffer is incomplete");
}

static HeadlessDesc context_for(const RigDesc *desc)
{
    if (!desc->default_framebuffer)
        return (HeadlessDesc){.api = desc->api};
    return (HeadlessDesc){.api = desc->api,
                          .width = desc->width,
                          .height = desc->height,
                          .depth_bits = desc->default_depth_bits ? desc->default_depth_bits : 24,
                          .stencil_bits = has_stencil(desc) ? 8 : 0,
                          .samples = desc->samples};
}

bool rig_has_window(RigDesc desc)
{
    if (!desc.default_framebuffer || !desc.default_depth_bits)
        return true;
    Headless *plain = headless_create(&(HeadlessDesc){0}, NULL);
    bool must = !plain || strstr((const char *)glGetString(GL_VERSION), "Mesa");
    headless_destroy(plain);
    desc.width = desc.height = 1;
    HeadlessDesc context = context_for(&desc);
    Headless *window = must ? NULL : headless_create(&context, NULL);
    bool has = must || window;
    headless_destroy(window);
    if (!has)
        printf("Skipped: EGL has no window with %d bits of depth.\n", desc.default_depth_bits);
    return has;
}

/* Mesa becomes such a device. Any other driver is only made to say so. */
static void weaken_device(RigDesc *desc)
{
    bool desktop = headless_is_desktop(desc->api);
    if (desc->version)
        setenv(desktop ? "MESA_GL_VERSION_OVERRIDE" : "MESA_GLES_VERSION_OVERRIDE", desc->version,
               1);
    if (desc->lacks)
        setenv("MESA_EXTENSION_OVERRIDE", desc->lacks, 1);
    spy.version_number = desc->version;
    spy.hidden_extensions = desc->lacks;
    desc->oit.get_proc = spy_get_proc;
}

static void make_context(Rig *rig)
{
    const RigDesc *desc = &rig->desc;
    HeadlessDesc context = context_for(desc);
    const char *why = "";
    rig->headless = headless_create(&context, &why);
    if (!rig->headless)
        give_up("no GL: %s", why);
    make_quad(desc->api);
    make_target(rig);
}

Rig *rig_open(RigDesc desc)
{
    Rig *rig = keep(calloc(1, sizeof *rig));
    bool bytes = desc.default_framebuffer || desc.api == HEADLESS_GLES2;
    desc.width = desc.width ? desc.width : 64;
    desc.height = desc.height ? desc.height : 48;
    if (!desc.color_format)
        desc.color_format = bytes ? GL_RGBA8 : GL_RGBA32F;
    desc.depth_format = desc.depth_format ? desc.depth_format : GL_DEPTH_COMPONENT24;
    if (desc.version || desc.lacks)
        weaken_device(&desc);
    desc.oit.get_proc = desc.oit.get_proc ? desc.oit.get_proc : headless_get_proc;
    desc.oit.techniques = desc.oit.techniques ? desc.oit.techniques : ~0U;
    desc.oit.report = note_report;
    desc.oit.user = rig;
    rig->desc = desc;
    rig->messages = "";
    rig->camera = (Camera){.near_plane = 0.1f, .far_plane = 1000};
    make_context(rig);
    rig->oit = oit_create(&desc.oit);
    if (!rig->oit)
        give_up("no runtime: %s", rig->messages);
    return rig;
}

static void expect_no_gl_error(void)
{
    GLenum error = glGetError();
    if (error)
        give_up("GL error 0x%x", error);
}

void rig_close(Rig *rig)
{
    oit_destroy(rig->oit);
    expect_no_gl_error();
    headless_destroy(rig->headless);
    while (rig->result_count)
        oitc_free(rig->results[--rig->result_count]);
}

void rig_lose_context(Rig *rig)
{
    headless_destroy(rig->headless);
    make_context(rig);
}

void rig_resize(Rig *rig, int width, int height)
{
    glDeleteFramebuffers(1, &rig->framebuffer);
    glDeleteRenderbuffers(1, &rig->color);
    (rig->desc.depth_texture ? glDeleteTextures : glDeleteRenderbuffers)(1, &rig->depth);
    rig->desc.width = width;
    rig->desc.height = height;
    make_target(rig);
}

const oitc_material *rig_compile(Rig *rig, const char *text)
{
    if (rig->result_count == COUNT_OF(rig->results))
        give_up("too many materials for one rig");
    const char *path = format_text("material%d.mat", rig->result_count);
    write_text(path, text);
    oitc_result *result =
        oitc_compile(&(oitc_desc){.path = path, .targets = 1U << oit_get_status(rig->oit)->target});
    rig->results[rig->result_count++] = result;
    if (!result->ok)
        give_up("%s", result->diagnostics[0].text);
    return result->materials;
}

oit_material *rig_load(Rig *rig, const char *text)
{
    oit_material *material = oit_load(rig->oit, rig_compile(rig, text)->desc);
    if (!material)
        give_up("%s", oit_get_status(rig->oit)->last_message);
    return material;
}

oit_material *rig_pane(Rig *rig, PaneKind kind)
{
    static const char *const blendings[PANE_KINDS] = {"alpha", "premultiplied", "additive",
                                                      "opaque", "multiply"};
    if (!rig->panes[kind])
        rig->panes[kind] = rig_load(
            rig, format_text("material { blending : %s, doubleSided : true, parameters : { tint : "
                             "[1, 1, 1, 0.5] } }\n"
                             "fragment { uniform vec4 tint; void main() { gl_FragColor = tint; } }",
                             blendings[kind]));
    return rig->panes[kind];
}

Thing rig_sheet(Rig *rig, PaneKind kind, float distance, const float tint[4])
{
    float half = rig->camera.ortho_height > 0 ? 2 * rig->camera.ortho_height : distance;
    Thing thing = {rig_pane(rig, kind), {{0, 0, -distance}, {half, 0, 0}, {0, half, 0}, {0}, kind}};
    memcpy(thing.quad.tint, tint, sizeof thing.quad.tint);
    return thing;
}

GLuint rig_texture(int width, int height, const unsigned char *texels)
{
    GLuint name = nearest_texture();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    return name;
}

void rig_clear(Rig *rig)
{
    const float *background = rig->background;
    glBindFramebuffer(GL_FRAMEBUFFER, rig->framebuffer);
    glViewport(0, 0, rig->desc.width, rig->desc.height);
    glClearColor(background[0], background[1], background[2], background[3]);
    glClearDepthf(rig->camera.reversed ? 0 : 1);
    glDepthFunc(rig->camera.reversed ? GL_GREATER : GL_LESS);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void project(const Rig *rig, float matrix[16])
{
    const Camera *camera = &rig->camera;
    double nearest = camera->near_plane, farthest = camera->far_plane;
    double sign = camera->reversed ? -1 : 1, depth = farthest - nearest;
    memset(matrix, 0, sizeof(float[16]));
    if (camera->ortho_height > 0) {
        matrix[5] = 2 / camera->ortho_height;
        matrix[10] = (float)(sign * -2 / depth);
        matrix[14] = (float)(sign * -(farthest + nearest) / depth);
        matrix[15] = 1;
    } else {
        matrix[5] = (float)(1 / tangent_of_half_fov);
        matrix[10] = (float)(sign * (camera->infinite ? -1 : -(farthest + nearest) / depth));
        matrix[14] = (float)(sign * -2 * nearest * (camera->infinite ? 1 : farthest / depth));
        matrix[11] = -1;
    }
    for (int i = 10; camera->zero_to_one && i < 16; i += 4)
        matrix[i] = (matrix[i] + matrix[i + 1]) / 2;
    matrix[0] = matrix[5] * (float)rig->desc.height / (float)rig->desc.width;
}

void rig_draw_quad(const Rig *rig, const oit_material *material, const Quad *quad)
{
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    float model[16] = {[10] = 1, [15] = 1}, projection[16];
    memcpy(model, quad->u, sizeof quad->u);
    memcpy(model + 4, quad->v, sizeof quad->v);
    memcpy(model + 12, quad->centre, sizeof quad->centre);
    project(rig, projection);
    const int *locations = oit_locations(material);
    glUniformMatrix4fv(locations[oit_slot(material, "u_model")], 1, GL_FALSE, model);
    glUniformMatrix4fv(locations[oit_slot(material, "u_view")], 1, GL_FALSE, identity);
    glUniformMatrix4fv(locations[oit_slot(material, "u_projection")], 1, GL_FALSE, projection);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

typedef struct Entry {
    const Thing *thing;
} Entry;

static int farthest_first(const void *first, const void *second)
{
    const Thing *a = ((const Entry *)first)->thing, *b = ((const Entry *)second)->thing;
    if (a->quad.centre[2] == b->quad.centre[2])
        return (a > b) - (a < b);
    return a->quad.centre[2] < b->quad.centre[2] ? -1 : 1;
}

void rig_frame(Rig *rig, oit_technique technique, const Thing *things, int count)
{
    Entry *sorted = keep(calloc(count + 1, sizeof *sorted));
    for (int i = 0; i < count; i++)
        sorted[i].thing = &things[i];
    qsort(sorted, count, sizeof *sorted, farthest_first);
    float projection[16];
    project(rig, projection);
    oit_frame frame = rig->frame;
    frame.framebuffer = rig->framebuffer;
    frame.width = rig->desc.width;
    frame.height = rig->desc.height;
    frame.projection = projection;
    frame.technique = technique;
    frame.zero_to_one = rig->camera.zero_to_one;
    oit_begin(rig->oit, &frame);
    for (const oit_pass *pass; (pass = oit_next_pass(rig->oit));) {
        for (int i = 0; i < count; i++) {
            const Thing *thing = pass->back_to_front ? sorted[i].thing : &things[i];
            oit_set(thing->material, oit_slot(thing->material, "tint"), thing->quad.tint);
            if (rig->draws ? oit_bind_with(rig->oit, thing->material, &rig->draws[thing - things])
                           : oit_bind(rig->oit, thing->material))
                rig_draw_quad(rig, thing->material, &thing->quad);
        }
        if (rig->after_pass)
            rig->after_pass(pass);
    }
}

float *rig_read(Rig *rig)
{
    const RigDesc *desc = &rig->desc;
    int width = desc->width, height = desc->height;
    size_t count = (size_t)4 * width * height;
    float *picture = keep(calloc(count, sizeof *picture));
    glBindFramebuffer(GL_FRAMEBUFFER, rig->framebuffer);
    if (desc->samples && !desc->default_framebuffer) {
        GLuint resolved;
        glGenFramebuffers(1, &resolved);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved);
        attach_renderbuffer(desc, GL_COLOR_ATTACHMENT0, desc->color_format, 0);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, rig->framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, resolved);
    }
    if (desc->color_format == GL_RGBA32F || desc->color_format == GL_RGBA16F) {
        glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, picture);
    } else {
        unsigned char *bytes = keep(calloc(count, 1));
        glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
        for (size_t i = 0; i < count; i++)
            picture[i] = (float)bytes[i] / 255;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, rig->framebuffer);
    expect_no_gl_error();
    return picture;
}

float *rig_draw(Rig *rig, oit_technique technique, const Thing *things, int count)
{
    rig_clear(rig);
    rig_frame(rig, technique, things, count);
    return rig_read(rig);
}

float *rig_draw_scene(Rig *rig, oit_technique technique, const Scene *scene)
{
    Thing *things = keep(calloc(scene->count + 1, sizeof *things));
    for (int i = 0; i < scene->count; i++)
        things[i] = (Thing){rig_pane(rig, scene->quads[i].kind), scene->quads[i]};
    rig->camera = scene->camera;
    memcpy(rig->background, scene->background, sizeof scene->background);
    return rig_draw(rig, technique, things, scene->count);
}

bool rig_rounds_halves_down(Rig *rig)
{
    Rig halves = *rig;
    halves.desc = (RigDesc){.width = 1, .height = 1, .color_format = GL_RGBA16F, .no_depth = true};
    make_target(&halves);
    /* Above 1, half floats are 0.00098 apart. */
    Thing sheet = rig_sheet(rig, PANE_ADDITIVE, 2, RGBA(0.0009f, 0, 0, 1));
    halves.background[0] = 1;
    rig_clear(&halves);
    oit_set(sheet.material, oit_slot(sheet.material, "tint"), sheet.quad.tint);
    oit_bind_plain(rig->oit, sheet.material);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    rig_draw_quad(&halves, sheet.material, &sheet.quad);
    glDisable(GL_BLEND);
    bool lost = *rig_read(&halves) == 1;
    rig_clear(rig);
    return lost;
}

const float *rig_pixel(const Rig *rig, const float *picture, int x, int y)
{
    return picture + 4 * (y * rig->desc.width + x);
}

const float *rig_centre(const Rig *rig, const float *picture)
{
    return rig_pixel(rig, picture, rig->desc.width / 2, rig->desc.height / 2);
}

float rig_difference(const Rig *rig, const float *first, const float *second)
{
    float most = 0;
    for (int i = 0; i < 4 * rig->desc.width * rig->desc.height; i++) {
        float difference = fabsf(first[i] - second[i]);
        most = isnan(difference) ? INFINITY : fmaxf(most, difference);
    }
    return most;
}

void check_color(const float *pixel, const float *expected, int channels, float tolerance, int line)
{
    for (int i = 0; i < channels; i++)
        ck_assert_msg(fabsf(pixel[i] - expected[i]) <= tolerance,
                      "line %d: (%g, %g, %g, %g) is not (%g, %g, %g, %g)", line, pixel[0], pixel[1],
                      pixel[2], pixel[3], expected[0], expected[1], expected[2], expected[3]);
}
