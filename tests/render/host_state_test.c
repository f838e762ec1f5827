/* State that an engine sets for its own draws: layers follow it, and our own draws do not. */
#include "fixture.h"

#include <GLES3/gl32.h>
#include <string.h>

/* Of desktop GL. */
enum { LINE = 0x1B01, POLYGON_MODE = 0x0B40, COLOR_LOGIC_OP = 0x0BF2, MULTISAMPLE = 0x809D };
enum { ALPHA_TO_ONE = 0x809F };
enum { CLIP_DISTANCE0 = 0x3000 };

#define RED RGBA(1, 0, 0, 0.5f)
#define BLUE RGBA(0, 0, 1, 0.5f)

static oit_technique last_technique(const Rig *rig)
{
    return oit_get_status(rig->oit)->technique;
}

static void set_polygon_mode(GLenum mode)
{
    void (*polygon_mode)(GLenum, GLenum);
    set_function(polygon_mode, headless_get_proc("glPolygonMode"));
    polygon_mode(GL_FRONT_AND_BACK, mode);
}

START_TEST(masked_channels_stay_as_they_are)
{
    for (int way = 0; way < 3; way++) {
        Rig *rig = rig_open((RigDesc){.samples = way == 1 ? 4 : 0, .oit.leave_state = way == 2});
        Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 1, 1, 0.5f)),
                          rig_sheet(rig, PANE_MULTIPLY, 3, RGBA(0.5f, 0.2f, 1, 1)),
                          rig_sheet(rig, PANE_OPAQUE, 4, RGBA(1, 1, 1, 1))};
        memcpy(rig->background, RGBA(0.1f, 0.2f, 0.3f, 0.4f), sizeof rig->background);
        for (int count = 1; count <= (_i == OIT_WEIGHTED || _i == OIT_WEIGHTED_HALF ? 1 : 3);
             count += 2) {
            glColorMask(1, 1, 1, 1);
            rig_clear(rig);
            glColorMask(1, 0, 1, 0);
            rig_frame(rig, _i, things, count);
            assert_rgba(rig_centre(rig, rig_read(rig)), count == 1 ? 0.55f : 0.75f, 0.2f,
                        count == 1 ? 0.65f : 1, 0.4f);
        }
        rig_close(rig);
    }
}
END_TEST

START_TEST(a_wireframe_is_drawn_as_lines)
{
    Rig *rig = rig_open((RigDesc){.api = HEADLESS_GL33});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RED);
    sheet.quad.u[0] = sheet.quad.v[1] = 0.5f;
    set_polygon_mode(LINE);
    const float *plain = rig_draw(rig, OIT_SORTED, &sheet, 1), *ours = rig_draw(rig, _i, &sheet, 1);
    int drawn = 0;
    for (int i = 0; i < 64 * 48; i++) {
        drawn += plain[4 * i] > 0;
        /* At half resolution, a line is two pixels wide and may lie beside this one. */
        if (_i != OIT_WEIGHTED_HALF)
            ck_assert((ours[4 * i] > 0.4f) == (plain[4 * i] > 0));
    }
    ck_assert_int_gt(drawn, 100);
    GLint modes[2];
    glGetIntegerv(POLYGON_MODE, modes);
    ck_assert_int_eq(modes[0], LINE);
    rig_close(rig);
}
END_TEST

START_TEST(a_clip_plane_may_stay_on_for_a_whole_frame)
{
    Rig *rig = rig_open((RigDesc){.api = HEADLESS_GL33});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RED);
    sheet.material = rig_load(
        rig,
        "material { doubleSided : true }\n"
        "vertex {\n#version 330\nin vec3 a_position; uniform mat4 u_model, u_view, u_projection;\n"
        "void main() { gl_Position = u_projection * u_view * u_model * vec4(a_position, 1);\n"
        "gl_ClipDistance[0] = gl_Position.x; } }\n"
        "fragment {\n#version 330\nout vec4 color; void main() { color = vec4(1, 0, 0, 0.5); } }");
    glEnable(CLIP_DISTANCE0);
    const float *picture = rig_draw(rig, _i, &sheet, 1);
    assert_rgb(rig_pixel(rig, picture, 10, 20), 0, 0, 0);
    assert_rgb(rig_pixel(rig, picture, 50, 20), 0.5f, 0, 0);
    ck_assert(glIsEnabled(CLIP_DISTANCE0));
    rig_close(rig);
}
END_TEST

static const GLenum odd_modes[] = {
    GL_RASTERIZER_DISCARD, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, COLOR_LOGIC_OP,
    MULTISAMPLE,           ALPHA_TO_ONE,       LINE,           GL_DEPTH_RANGE};

static void flip(GLenum mode, bool odd)
{
    if (mode == LINE)
        set_polygon_mode(LINE + !odd);
    else if (mode == GL_DEPTH_RANGE)
        glDepthRangef(odd ? 1 : 0, odd ? 0 : 1);
    else
        (odd != (mode == MULTISAMPLE) ? glEnable : glDisable)(mode);
}

/* The second proof is that of samples, in the midst of the first frame that has them. */
START_TEST(no_mode_of_the_hosts_misleads_the_gate)
{
    GLenum mode = odd_modes[_i];
    Rig *rig = rig_open((RigDesc){.api = HEADLESS_GL33, .samples = 4});
    glSampleCoverage(0.25f, GL_FALSE);
    glSampleMaski(0, 1);
    oit_destroy(rig->oit);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    flip(mode, true);
    rig->oit = oit_create(&rig->desc.oit);
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RED), rig_sheet(rig, PANE_ALPHA, 3, BLUE)};
    rig_draw(rig, OIT_AUTOMATIC, things, 2);
    float range[2];
    glGetFloatv(GL_DEPTH_RANGE, range);
    ck_assert_float_eq(range[0], mode == GL_DEPTH_RANGE);
    ck_assert(mode == LINE || mode == GL_DEPTH_RANGE || glIsEnabled(mode) != (mode == MULTISAMPLE));
    flip(mode, false);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, things, 2)), 0.5f, 0, 0.25f);
    ck_assert_int_eq(last_technique(rig), OIT_SLICED);
    ck_assert_int_eq(oit_get_status(rig->oit)->samples, 4);
    rig_close(rig);
}
END_TEST

START_TEST(alpha_to_one_leaves_the_background_alone)
{
    Rig *rig = rig_open((RigDesc){.api = HEADLESS_GL33, .samples = 4});
    Thing sheet = rig_sheet(rig, PANE_PREMULTIPLIED, 2, RED);
    sheet.quad.centre[0] = sheet.quad.u[0];
    rig->background[1] = 1;
    glEnable(ALPHA_TO_ONE);
    const float *picture = rig_draw(rig, OIT_AUTOMATIC, &sheet, 1);
    assert_rgb(rig_pixel(rig, picture, 10, 20), 0, 1, 0);
    assert_rgb(rig_pixel(rig, picture, 50, 20), 1, 0, 0);
    rig_close(rig);
}
END_TEST

/* By drawing green where the stencil holds it. */
static bool stencil_holds(Rig *rig, int value)
{
    Thing marker = rig_sheet(rig, PANE_OPAQUE, 1, RGBA(0, 1, 0, 1));
    glStencilFunc(GL_EQUAL, value, 0xff);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    rig_frame(rig, OIT_SORTED, &marker, 1);
    return rig_centre(rig, rig_read(rig))[1] == 1;
}

START_TEST(each_layer_writes_the_stencil_once)
{
    for (int samples = 0; samples <= 4; samples += 4) {
        Rig *rig = rig_open((RigDesc){.depth_format = GL_DEPTH24_STENCIL8, .samples = samples});
        Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RED), rig_sheet(rig, PANE_ALPHA, 3, RED),
                          rig_sheet(rig, PANE_ADDITIVE, 1.5f, BLUE)};
        glEnable(GL_STENCIL_TEST);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
        assert_rgb(rig_centre(rig, rig_draw(rig, _i, things, 3)), 0.75f, 0, 0.5f);
        ck_assert((last_technique(rig) == OIT_SORTED) == (_i == OIT_SORTED));
        ck_assert(stencil_holds(rig, 3));
        rig_close(rig);
    }
}
END_TEST

START_TEST(a_solid_fragment_of_prepass_writes_the_stencil_once)
{
    for (int lets_one_through = 0; lets_one_through < 2; lets_one_through++) {
        Rig *rig = rig_open((RigDesc){.depth_format = GL_DEPTH24_STENCIL8});
        Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RGBA(1, 0, 0, 1));
        sheet.material = rig_load(
            rig, "material { class : prepass, parameters : { tint : [1, 1, 1, 1] } }\n"
                 "fragment { uniform vec4 tint; out vec4 color; void main() { color = tint; } }");
        glEnable(GL_STENCIL_TEST);
        glStencilFunc(lets_one_through ? GL_EQUAL : GL_ALWAYS, 0, 0xff);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
        assert_rgb(rig_centre(rig, rig_draw(rig, _i, &sheet, 1)), 1, 0, 0);
        ck_assert(stencil_holds(rig, 1));
        rig_close(rig);
    }
}
END_TEST

static const struct {
    const char *name;
    GLenum function, operation;
    GLint reference;
    GLuint written_bits;
    bool lets_one_through;
} stencils[] = {{"marks what is drawn", GL_NOTEQUAL, GL_REPLACE, 1, 0xff, true},
                {"counts what is drawn", GL_EQUAL, GL_INCR, 0, 0xff, true},
                {"writes what it tests for", GL_EQUAL, GL_REPLACE, 0, 0xff, false},
                {"writes bits that it does not test", GL_EQUAL, GL_INVERT, 0, 0xf0, false}};

START_TEST(a_stencil_that_lets_one_layer_through_is_followed)
{
    Rig *rig = rig_open((RigDesc){.depth_format = GL_DEPTH24_STENCIL8});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 2, RED), rig_sheet(rig, PANE_ALPHA, 3, BLUE)};
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(stencils[_i].function, stencils[_i].reference, 0x0f);
    glStencilOp(GL_KEEP, GL_KEEP, stencils[_i].operation);
    rig_clear(rig);
    glStencilMask(stencils[_i].written_bits);
    rig_frame(rig, OIT_AUTOMATIC, things, 2);
    bool one = stencils[_i].lets_one_through;
    assert_rgb(rig_centre(rig, rig_read(rig)), one ? 0 : 0.5f, 0, one ? 0.5f : 0.25f);
    ck_assert_int_eq(last_technique(rig), one ? OIT_SORTED : OIT_SLICED);
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], one);
    ck_assert_int_eq(oit_get_status(rig->oit)->frames_skipped[OIT_SKIP_HOST], one);
    rig_close(rig);
}
END_TEST

/* Red at half cover, twice: the geometry shader gives each copy's number to `chooser`. */
static oit_material *load_twice_drawn(Rig *rig, const char *chooser)
{
    write_text("twice.mat",
               format_text(
                   "material { doubleSided : true }\nvertex {\n#version 410\n"
                   "in vec3 a_position; uniform mat4 u_model, u_view, u_projection; void main() {\n"
                   "gl_Position = u_projection * u_view * u_model * vec4(a_position, 1); } }\n"
                   "geometry {\n#version 410\nlayout(triangles, invocations = 2) in;\n"
                   "layout(triangle_strip, max_vertices = 3) out;\n"
                   "void main() { for (int i = 0; i < 3; i++) { %s = gl_InvocationID;\n"
                   "gl_Position = gl_in[i].gl_Position; EmitVertex(); } } }\n"
                   "fragment {\n#version 410\nout vec4 color;\n"
                   "void main() { color = vec4(1, 0, 0, 0.5); } }",
                   chooser));
    oitc_result *result =
        oitc_compile(&(oitc_desc){.path = "twice.mat", .targets = 1U << OIT_TARGET_GL410});
    rig->results[rig->result_count++] = result;
    ck_assert_msg(result->ok, "%s", result->diagnostics[0].text);
    return oit_load(rig->oit, result->materials->desc);
}

START_TEST(further_viewports_are_kept_and_drawn_to)
{
    float boxes[2][4] = {{0.25f, 0, 31, 48}, {32, 0, 32, 48}};
    void (*set_viewports)(GLuint, GLsizei, const float *), (*get)(GLenum, GLuint, float *);
    set_function(set_viewports, headless_get_proc("glViewportArrayv"));
    set_function(get, headless_get_proc("glGetFloati_v"));
    Rig *rig = rig_open((RigDesc){.api = HEADLESS_GL45});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RED);
    if (_i)
        sheet.material = load_twice_drawn(rig, "gl_ViewportIndex");
    rig_clear(rig);
    set_viewports(0, 2, boxes[0]);
    glEnablei(GL_SCISSOR_TEST, 2);
    rig_frame(rig, OIT_AUTOMATIC, &sheet, 1);
    for (int index = 0; index < 2; index++) {
        float box[4];
        get(GL_VIEWPORT, index, box);
        check_color(box, boxes[index], 4, 0, __LINE__);
    }
    ck_assert(!glIsEnabledi(GL_SCISSOR_TEST, 0) && glIsEnabledi(GL_SCISSOR_TEST, 2));
    const float *picture = rig_read(rig);
    assert_rgb(rig_pixel(rig, picture, 10, 20), 0.5f, 0, 0);
    assert_rgb(rig_pixel(rig, picture, 50, 20), _i ? 0.5f : 0, 0, 0);
    ck_assert_int_eq(last_technique(rig), _i ? OIT_SORTED : OIT_SLICED);
    rig_close(rig);
}
END_TEST

static GLuint make_array(GLuint name, GLenum format)
{
    glBindTexture(GL_TEXTURE_2D_ARRAY, name);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, 1, format, 64, 48, 2);
    return name;
}

START_TEST(each_layer_of_a_layered_target_gets_its_glass)
{
    Rig *rig = rig_open((RigDesc){.api = HEADLESS_GL45, .no_depth = !_i});
    Thing sheet = rig_sheet(rig, PANE_ALPHA, 2, RED);
    sheet.material = load_twice_drawn(rig, "gl_Layer");
    GLuint names[2];
    glGenTextures(2, names);
    rig_clear(rig);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, make_array(names[0], GL_RGBA32F), 0);
    if (_i)
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                             make_array(names[1], GL_DEPTH_COMPONENT24), 0);
    rig_draw(rig, OIT_AUTOMATIC, &sheet, 1);
    ck_assert_int_eq(rig->events[OIT_EVENT_LOWERED], 1);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, 0, 0);
    for (int layer = 0; layer < 2; layer++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, names[0], 0, layer);
        assert_rgb(rig_centre(rig, rig_read(rig)), 0.5f, 0, 0);
    }
    rig_close(rig);
}
END_TEST

/* GLES lets a host choose its names. The array takes that of the first depth, or one 64 later. */
START_TEST(a_wall_hides_glass_whatever_its_depth_is_called)
{
    Rig *rig = rig_open((RigDesc){.depth_texture = true});
    Thing things[] = {rig_sheet(rig, PANE_ALPHA, 4, RED),
                      rig_sheet(rig, PANE_OPAQUE, 3, RGBA(0, 1, 0, 1))};
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, things, 1)), 0.5f, 0, 0);
    if (!_i)
        glDeleteTextures(1, &rig->depth);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                              make_array(rig->depth + 64 * _i, GL_DEPTH_COMPONENT24), 0, 0);
    for (int frame = 0; frame < 2; frame++)
        assert_rgb(rig_centre(rig, rig_draw(rig, OIT_AUTOMATIC, things, 2)), 0, 1, 0);
    ck_assert_int_eq(last_technique(rig), OIT_SLICED);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    add_technique_test(tests, masked_channels_stay_as_they_are);
    add_technique_test(tests, a_wireframe_is_drawn_as_lines);
    add_technique_test(tests, a_clip_plane_may_stay_on_for_a_whole_frame);
    tcase_add_loop_test(tests, no_mode_of_the_hosts_misleads_the_gate, 0, COUNT_OF(odd_modes));
    tcase_add_test(tests, alpha_to_one_leaves_the_background_alone);
    add_technique_test(tests, each_layer_writes_the_stencil_once);
    add_technique_test(tests, a_solid_fragment_of_prepass_writes_the_stencil_once);
    add_table_test(tests, a_stencil_that_lets_one_layer_through_is_followed, stencils);
    tcase_add_loop_test(tests, further_viewports_are_kept_and_drawn_to, 0, 2);
    tcase_add_loop_test(tests, each_layer_of_a_layered_target_gets_its_glass, 0, 2);
    tcase_add_loop_test(tests, a_wall_hides_glass_whatever_its_depth_is_called, 0, 2);
}
