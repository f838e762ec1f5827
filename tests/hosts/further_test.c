/* Further outputs, against the blend equations worked by hand. */
#include "adopting.h"

#include <GLES3/gl32.h>

enum { VELOCITY = 1, GLOW = 2, ID = 3, ATTACHMENTS };

/* The glow has the tint's red and blue swapped, and another alpha. */
static const char fragment[] =
    "uniform vec4 tint; layout(location = 0) out vec4 color;\n"
    "layout(location = 1) out vec2 velocity; layout(location = 2) out vec4 glow;\n"
    "layout(location = 3) out uint id;\n"
    "void main() { color = tint; velocity = tint.rg + 2.0; glow = vec4(tint.bgr, 0.75); id = 9u; }";

static const float red[4] = {1, 0, 0, 0.5f}, blue[4] = {0, 0, 1, 0.5f};

typedef enum Storage { RENDERBUFFERS, TEXTURES, FIRST_LAYERS, LATER_LAYERS } Storage;

typedef struct Host {
    const char *name;
    RigDesc desc;
    Storage storage;
    bool compiled;
} Host;

static void attach(const Rig *rig, int location, GLenum format, Storage storage)
{
    const RigDesc *desc = &rig->desc;
    GLenum point = GL_COLOR_ATTACHMENT0 + location;
    GLuint name;
    (storage == RENDERBUFFERS ? glGenRenderbuffers : glGenTextures)(1, &name);
    if (storage == RENDERBUFFERS) {
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, desc->samples, format, desc->width,
                                         desc->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    } else if (storage == TEXTURES) {
        glBindTexture(GL_TEXTURE_2D, name);
        glTexStorage2D(GL_TEXTURE_2D, 2, format, 2 * desc->width, 2 * desc->height);
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, name, 1);
    } else {
        glBindTexture(GL_TEXTURE_2D_ARRAY, name);
        glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, format, desc->width, desc->height, 2);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, point, name, 0, storage == LATER_LAYERS);
    }
}

/* All is blended but the velocity. */
static Rig *open_host(Host host)
{
    static const GLenum points[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                    GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT3};
    host.desc.width = host.desc.height = 16;
    Rig *rig = rig_open(host.desc);
    glBindFramebuffer(GL_FRAMEBUFFER, rig->framebuffer);
    attach(rig, VELOCITY, GL_RG16F, host.storage);
    attach(rig, GLOW, GL_RGBA16F, host.storage);
    attach(rig, ID, GL_R32UI, host.storage);
    glDrawBuffers(ATTACHMENTS, points);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDisablei(GL_BLEND, VELOCITY);
    return rig;
}

static oit_material *adopt(Rig *rig, oit_adopt_desc desc)
{
    desc.fragment = desc.fragment ? desc.fragment : fragment;
    return adopt_or_fail(rig, in_version(rig->desc.api == HEADLESS_GL33 ? "330" : "300 es", desc));
}

static void draw(Rig *rig, oit_technique technique, const Thing *things, int count)
{
    glBindFramebuffer(GL_FRAMEBUFFER, rig->framebuffer);
    glViewport(0, 0, rig->desc.width, rig->desc.height);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    for (int i = 0; i < ID; i++)
        glClearBufferfv(GL_COLOR, i, RGBA(0, 0, 0, 0));
    glClearBufferuiv(GL_COLOR, ID, (const GLuint[4]){1});
    rig_frame(rig, technique, things, count);
}

/* The centre of a float attachment. */
static const float *centre_of(Rig *rig, int location)
{
    const RigDesc *desc = &rig->desc;
    Rig copy = *rig;
    copy.desc.samples = 0;
    copy.desc.color_format = GL_RGBA16F;
    glGenFramebuffers(1, &copy.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, copy.framebuffer);
    const GLenum formats[] = {desc->color_format, GL_RG16F, GL_RGBA16F};
    attach(&copy, 0, formats[location], RENDERBUFFERS);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, rig->framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + location);
    glBlitFramebuffer(0, 0, desc->width, desc->height, 0, 0, desc->width, desc->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return rig_centre(rig, rig_read(&copy));
}

static GLuint id_of(const Rig *rig)
{
    GLuint pixel[4];
    glBindFramebuffer(GL_FRAMEBUFFER, rig->framebuffer);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + ID);
    glReadPixels(8, 8, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, pixel);
    return pixel[0];
}

#define SLICED_ONLY .oit.techniques = 1U << OIT_SLICED

static const Host hosts[] = {
    {"GLES", {SLICED_ONLY}, RENDERBUFFERS, false},
    {"compiled", {SLICED_ONLY}, TEXTURES, true},
    {"desktop", {.api = HEADLESS_GL33, SLICED_ONLY}, FIRST_LAYERS, false},
    {"no depth", {.no_depth = true, SLICED_ONLY}, LATER_LAYERS, false},
    {"depth texture", {.depth_texture = true, SLICED_ONLY}, TEXTURES, false},
    {"samples", {.samples = 4, .color_format = GL_RGBA16F, SLICED_ONLY}, RENDERBUFFERS, false},
    {"leave_state", {.oit.leave_state = true, SLICED_ONLY}, RENDERBUFFERS, false}};

START_TEST(layers_put_their_glow_in_order_and_leave_the_rest)
{
    Rig *rig = open_host(hosts[_i]);
    oit_material *glass =
        hosts[_i].compiled
            ? rig_load(rig, format_text("material { parameters : { tint : [1, 1, 1, 0.5] } }\n"
                                        "fragment { %s }",
                                        fragment))
            : adopt(rig, (oit_adopt_desc){0});
    /* The nearest comes first. One between them has no glow, and so hides none. */
    const Thing things[] = {sheet(glass, 2, red),
                            rig_sheet(rig, PANE_ALPHA, 3, RGBA(0, 1, 0, 0.5f)),
                            sheet(glass, 4, blue)};
    draw(rig, OIT_SLICED, things, COUNT_OF(things));
    ck_assert_int_eq(oit_get_status(rig->oit)->technique, OIT_SLICED);
    ck_assert_msg(!rig->events[OIT_EVENT_LOWERED], "%s", rig->messages);
    assert_rgb(centre_of(rig, 0), 0.5f, 0.25f, 0.125f);
    assert_rgb(centre_of(rig, GLOW), 0.1875f, 0, 0.75f);
    assert_rgb(centre_of(rig, VELOCITY), 0, 0, 0);
    if (!rig->desc.samples)
        ck_assert_uint_eq(id_of(rig), 1);
    rig_close(rig);
}
END_TEST

static const oit_adopt_desc solids[] = {
    {.blend = {.source_color = GL_ONE}}, {.cutoff = 0.5f}, {.solid_alpha = 0.9f}};

/* Whatever its class, a solid fragment writes all outputs, and hides the glow behind it. */
START_TEST(solid_fragments_write_every_output)
{
    Rig *rig = open_host((Host){0});
    glColorMaski(VELOCITY, 0, 0, 0, 0);
    oit_material *glass = adopt(rig, (oit_adopt_desc){0});
    for (int i = 0; i < 2 * COUNT_OF(solids); i++) {
        const Thing things[] = {sheet(glass, 2, red),
                                sheet(adopt(rig, solids[i / 2]), 3, RGBA(0, 1, 0, 1)),
                                sheet(glass, 4, blue)};
        rig->draws = (const oit_draw[3]){[1].order = i % 2};
        draw(rig, _i, things, COUNT_OF(things));
        assert_rgb(centre_of(rig, 0), 0.5f, 0.5f, 0);
        assert_rgb(centre_of(rig, GLOW), 0, 0.25f, 0.75f);
        assert_rgb(centre_of(rig, VELOCITY), 2, 3, 0);
        ck_assert_uint_eq(id_of(rig), 9);
    }
    rig_close(rig);
}
END_TEST

START_TEST(solid_fragments_follow_each_attachments_own_mask)
{
    Rig *rig = open_host(hosts[0]);
    const Thing wall = sheet(adopt(rig, solids[_i]), 3, RGBA(1, 1, 0, 1));
    glColorMaski(0, 1, 0, 1, 1);
    glColorMaski(VELOCITY, 0, 1, 1, 1);
    draw(rig, OIT_SLICED, &wall, 1);
    glColorMask(1, 1, 1, 1);
    assert_rgb(centre_of(rig, 0), 1, 0, 0);
    assert_rgb(centre_of(rig, VELOCITY), 0, 3, 0);
    rig_close(rig);
}
END_TEST

/* Glow of (0, 0, 1, 0.75) before (1, 0, 0, 0.75), with a state of the attachment's own. */
static const struct {
    const char *name;
    GLenum source, destination;
    GLboolean writes_red;
    float glow[4];
} glow_states[] = {{"red masked", GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, false, {0, 0, 0.75f}},
                   {"premultiplied", GL_ONE, GL_ONE_MINUS_SRC_ALPHA, true, {0.25f, 0, 1}},
                   {"additive", GL_ONE, GL_ONE, true, {1, 0, 1}},
                   {"additive, red masked", GL_SRC_ALPHA, GL_ONE, false, {0, 0, 0.75f}},
                   {"replaced", GL_ONE, GL_ZERO, true, {0, 0, 0}}};

START_TEST(an_attachment_keeps_its_own_state)
{
    Rig *rig = open_host(hosts[0]);
    oit_material *glass = adopt(rig, (oit_adopt_desc){0});
    const Thing things[] = {sheet(glass, 2, red), sheet(glass, 4, blue)};
    glBlendFunci(GLOW, glow_states[_i].source, glow_states[_i].destination);
    glColorMaski(GLOW, glow_states[_i].writes_red, 1, 1, 1);
    draw(rig, OIT_SLICED, things, COUNT_OF(things));
    GLint source, draw_buffer;
    glGetIntegeri_v(GL_BLEND_SRC_RGB, GLOW, &source);
    glGetIntegerv(GL_DRAW_BUFFER0 + GLOW, &draw_buffer);
    ck_assert_int_eq(source, glow_states[_i].source);
    ck_assert_int_eq(draw_buffer, GL_COLOR_ATTACHMENT0 + GLOW);
    assert_rgb(centre_of(rig, 0), 0.5f, 0, 0.25f);
    check_color(centre_of(rig, GLOW), glow_states[_i].glow, 3, 2 / 255.0f, __LINE__);
    rig_close(rig);
}
END_TEST

START_TEST(a_host_that_blends_no_further_attachment_gets_no_more_passes)
{
    Rig *rig = open_host(hosts[0]);
    const Thing plain = rig_sheet(rig, PANE_ALPHA, 2, red);
    const Thing glass = sheet(adopt(rig, (oit_adopt_desc){0}), 2, red);
    draw(rig, OIT_SLICED, &plain, 1);
    unsigned passes = oit_get_status(rig->oit)->passes;
    glDisable(GL_BLEND);
    draw(rig, OIT_SLICED, &glass, 1);
    ck_assert_uint_eq(oit_get_status(rig->oit)->passes, passes);
    assert_rgb(centre_of(rig, GLOW), 0, 0, 0);
    rig_close(rig);
}
END_TEST

/* The stencil lets one draw through, as for shadows that must not darken twice. */
START_TEST(the_stencil_is_written_once)
{
    Rig *rig = open_host((Host){.desc = {.depth_format = GL_DEPTH24_STENCIL8, SLICED_ONLY}});
    const Thing glass = sheet(adopt(rig, (oit_adopt_desc){0}), 2, red);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 0, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
    draw(rig, OIT_SORTED, &glass, 1);
    assert_rgb(centre_of(rig, 0), 0.5f, 0, 0);
    assert_rgb(centre_of(rig, GLOW), 0, 0, 0.75f);
    rig_close(rig);
}
END_TEST

START_TEST(tinted_and_direct_materials_blend_their_glow_as_their_colour)
{
    Rig *rig = open_host(hosts[0]);
    oit_material *filter =
        adopt(rig, (oit_adopt_desc){.blend = {.destination_color = GL_SRC_COLOR}});
    oit_material *brightest =
        adopt(rig, (oit_adopt_desc){.blend = {GL_MAX, 0, GL_ONE, GL_ONE, 0, 0}});
    const Thing things[] = {sheet(brightest, 1, RGBA(0, 0.9f, 0, 1)),
                            sheet(filter, 2, RGBA(0.2f, 1, 0.6f, 1)),
                            sheet(adopt(rig, (oit_adopt_desc){0}), 4, RGBA(1, 0, 1, 0.5f))};
    draw(rig, OIT_SLICED, things, COUNT_OF(things));
    assert_rgb(centre_of(rig, 0), 0.1f, 0.9f, 0.3f);
    assert_rgb(centre_of(rig, GLOW), 0.45f, 0.9f, 0.15f);
    rig_close(rig);
}
END_TEST

/* Each writes the tint first, and to location 2 the tint with red and blue swapped. */
static const struct {
    const char *version, *fragment;
} ways_to_declare[] = {
    {"#version 120\n", "void main() { gl_FragData[0] = tint; gl_FragData[ 2 ] = tint.bgra;\n"
                       "#ifdef NEVER\ngl_FragData[1] = tint;\n#endif\n}"},
    {"#version 150\n", "out vec4 glow, color; void main() { color = tint; glow = tint.bgra; }"},
    {"#version 330\n",
     "out vec4 all[3]; void main() { all[0] = all[1] = tint; all[2] = tint.bgra; }"},
    {"#version 330\n",
     "#define GLOW 2\n#if GLOW > 1\nlayout(location = GLOW) out vec4 glow;\n#else\n"
     "layout(location = 1) out vec3 glow;\n#endif\nlayout(location = 0) out vec4 c;\n"
     "void main() { c = tint; glow = tint.bgra; }"}};

START_TEST(outputs_are_found_however_they_are_declared)
{
    static const oit_binding bindings[] = {{"corner", 0}, {"color", 0}, {"glow", 2}};
    Rig *rig = open_host((Host){.desc = {.api = HEADLESS_GL33, SLICED_ONLY}});
    const char *version = ways_to_declare[_i].version;
    oit_adopt_desc desc = {
        .vertex = format_text("%s%s vec3 corner;" MATRICES "void main() { " PLACE " }", version,
                              _i ? "in" : "attribute"),
        .fragment = format_text("%suniform vec4 tint;\n%s", version, ways_to_declare[_i].fragment),
        .bindings = bindings,
        .binding_count = _i == 1 ? COUNT_OF(bindings) : 1};
    oit_material *glass = adopt_or_fail(rig, desc);
    const Thing things[] = {sheet(glass, 2, red), sheet(glass, 4, blue)};
    draw(rig, OIT_SLICED, things, COUNT_OF(things));
    assert_rgb(centre_of(rig, 0), 0.5f, 0, 0.25f);
    assert_rgb(centre_of(rig, GLOW), 0.25f, 0, 0.5f);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_table_test(tests, layers_put_their_glow_in_order_and_leave_the_rest, hosts);
    add_technique_test(tests, solid_fragments_write_every_output);
    add_table_test(tests, an_attachment_keeps_its_own_state, glow_states);
    tcase_add_test(tests, a_host_that_blends_no_further_attachment_gets_no_more_passes);
    tcase_add_loop_test(tests, solid_fragments_follow_each_attachments_own_mask, 0,
                        COUNT_OF(solids));
    tcase_add_test(tests, the_stencil_is_written_once);
    tcase_add_test(tests, tinted_and_direct_materials_blend_their_glow_as_their_colour);
    tcase_add_loop_test(tests, outputs_are_found_however_they_are_declared, 0,
                        COUNT_OF(ways_to_declare));
}
