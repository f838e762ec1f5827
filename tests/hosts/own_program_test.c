/* Engines that own their programs and uniforms. */
#include "adopting.h"
#include "plain_gl.h"

static const char vertex[] =
    "#version 300 es\nin vec3 corner; uniform vec2 depths[2];\n"
    "void main() { gl_Position = vec4(corner.xy, depths[1].x + depths[1].y * corner.x, 1.0); }";
static const char fragment[] =
    "#version 300 es\nprecision highp float; uniform vec4 tint; uniform sampler2D maps[2];\n"
    "uniform highp uint flags; layout(std140) uniform Gain { float gain; }; out vec4 c;\n"
    "void main() { c = tint * texture(maps[1], vec2(0.5)) * (flags == 0x80000001u ? gain : 0.0); }";

static GLuint make_program(void)
{
    GLuint program = start_program(vertex, fragment);
    glBindAttribLocation(program, 0, "corner");
    return finish_program(program, "the engine's program");
}

/* What an engine sets once: units that are not in a row, and a block. */
static void set_up(GLuint program)
{
    GLuint buffer;
    glUseProgram(program);
    glUniform1iv(glGetUniformLocation(program, "maps"), 2, (const GLint[]){2, 7});
    glUniform1ui(glGetUniformLocation(program, "flags"), 0x80000001U);
    glUniformBlockBinding(program, 0, 3);
    glActiveTexture(GL_TEXTURE7);
    rig_texture(1, 1, (const unsigned char[]){255, 255, 255, 255});
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 3, buffer);
    glBufferData(GL_UNIFORM_BUFFER, 16, RGBA(1), GL_STATIC_DRAW);
}

static oit_material *load_compiled(Rig *rig, GLuint program)
{
    write_text("a.vert", vertex);
    write_text("a.frag", fragment);
    const oitc_material *compiled =
        rig_compile(rig, "material { vertex : \"a.vert\", fragment : \"a.frag\", blending : alpha,"
                         " parameters : { tint : [0, 1, 0, 0.5] } }");
    return oit_load_with(rig->oit, compiled->desc, &(oit_load_desc){.program = program});
}

/* Two sheets cross. The engine sets each one's uniforms on its own program. */
START_TEST(uniforms_of_the_engines_program_reach_the_variants)
{
    Rig *rig = rig_open((RigDesc){.oit.techniques = 1U << OIT_SLICED});
    GLuint program = make_program();
    oit_material *material =
        _i ? load_compiled(rig, program)
           : adopt_or_fail(
                 rig, (oit_adopt_desc){.vertex = vertex, .fragment = fragment, .program = program});
    set_up(program);
    rig_clear(rig);
    oit_begin(rig->oit, &(oit_frame){.framebuffer = rig->framebuffer});
    while (oit_next_pass(rig->oit)) {
        for (int i = 0; i < 2 && oit_bind(rig->oit, material); i++) {
            GLint current;
            glUseProgram(program);
            glUniform4f(glGetUniformLocation(program, "tint"), (float)!i, 0, (float)i, 0.5f);
            glUniform2f(glGetUniformLocation(program, "depths[1]"), 0, i ? -0.5f : 0.5f);
            oit_copy_uniforms(material, program);
            glGetIntegerv(GL_CURRENT_PROGRAM, &current);
            ck_assert_int_ne(current, program);
            ck_assert_int_eq(current, oit_bound_program(rig->oit));
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        }
    }
    const float *picture = rig_read(rig);
    assert_rgb(rig_pixel(rig, picture, 8, 24), 0.5f, 0, 0.25f);
    assert_rgb(rig_pixel(rig, picture, 56, 24), 0.25f, 0, 0.5f);
    rig_close(rig);
}
END_TEST

START_TEST(one_copy_between_frames_lasts_and_leaves_the_engines_program_in_use)
{
    Rig *rig = rig_open((RigDesc){.oit.techniques = 1U << OIT_SLICED});
    GLuint program = make_program();
    oit_adopt_desc desc = {.vertex = vertex, .fragment = fragment, .program = program};
    Thing thing = sheet(adopt_or_fail(rig, desc), 2, RGBA(1, 0, 0, 0.5f));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0, 0, 0);
    set_up(program);
    oit_copy_uniforms(thing.material, program);
    GLint current;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    ck_assert_int_eq(current, program);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &thing, 1)), 0.5f, 0, 0);
    rig_close(rig);
}
END_TEST

START_TEST(loading_takes_bindings_from_a_program)
{
    Rig *rig = rig_open((RigDesc){.oit.techniques = 1U << OIT_SLICED});
    GLuint program = start_program(vertex, fragment);
    glBindAttribLocation(program, 5, "corner");
    set_up(finish_program(program, "the engine's program"));
    ck_assert(oit_bind_plain(rig->oit, load_compiled(rig, program)));
    GLuint variant = oit_bound_program(rig->oit);
    GLint unit, binding;
    glGetUniformiv(variant, glGetUniformLocation(variant, "maps[1]"), &unit);
    glGetActiveUniformBlockiv(variant, 0, GL_UNIFORM_BLOCK_BINDING, &binding);
    ck_assert_int_eq(glGetAttribLocation(variant, "corner"), 5);
    ck_assert_int_eq(unit, 7);
    ck_assert_int_eq(binding, 3);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, uniforms_of_the_engines_program_reach_the_variants, 0, 2);
    tcase_add_test(tests, one_copy_between_frames_lasts_and_leaves_the_engines_program_in_use);
    tcase_add_test(tests, loading_takes_bindings_from_a_program);
}
