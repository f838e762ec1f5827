/* Materials whose alpha is computed alike share the programs that read nothing else. */
#include "fixture.h"
#include "spy.h"

enum { ALPHA_ONLY_PROGRAMS = 4 }; /* three of `sliced`, and one more of `sliced-half` */

static Thing pane(Rig *rig, float distance, const float tint[4], const char *code)
{
    Thing thing = rig_sheet(rig, PANE_ALPHA, distance, tint);
    spy.links = 0;
    thing.material = rig_load(
        rig, format_text("material { class : oit, parameters : { tint : [1, 1, 1, 0.5] } }\n"
                         "fragment { uniform vec4 tint; out vec4 color; void main() { %s } }",
                         code));
    return thing;
}

static const char *const red = "color = vec4(tint.r, 0, 0, 0.8 * tint.a);";
static const char *const blue =
    "float alpha = 0.8 * tint.a; color = vec4(0, 0, sqrt(tint.b), alpha);";

static Rig *open_spied(void)
{
    return rig_open((RigDesc){.oit.get_proc = spy_get_proc, .oit.techniques = ~(1U << OIT_EXACT)});
}

START_TEST(alike_materials_link_less_and_keep_their_own_values)
{
    Rig *rig = open_spied();
    Thing things[2] = {pane(rig, 2, RGBA(1, 1, 1, 0.5f), red)};
    int alone = spy.links;
    things[1] = pane(rig, 3, RGBA(1, 1, 1, 1), blue);
    ck_assert_int_eq(spy.links, alone - ALPHA_ONLY_PROGRAMS);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, things, 2)), 0.4f, 0, 0.48f);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED_HALF, things, 2)), 0.4f, 0, 0.48f);
    rig_close(rig);
}
END_TEST

START_TEST(shared_programs_outlive_the_first_material_and_the_context)
{
    Rig *rig = open_spied();
    Thing first = pane(rig, 2, RGBA(0), red), second = pane(rig, 3, RGBA(1, 1, 1, 1), blue);
    oit_unload(first.material);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &second, 1)), 0, 0, 0.8f);
    rig_lose_context(rig);
    ck_assert(oit_restore(rig->oit));
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &second, 1)), 0, 0, 0.8f);
    /* Samples need programs that no member has linked yet. */
    rig->desc.samples = 4;
    rig->desc.color_format = GL_RGBA8;
    rig_resize(rig, 8, 8);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &second, 1)), 0, 0, 0.8f);
    rig_close(rig);
}
END_TEST

static const struct {
    const char *name, *code;
    float alpha;
} unlike[] = {{"another constant", "color = vec4(1, 0, 0, 0.4 * tint.a);", 0.4f},
              {"another component", "color = vec4(1, 0, 0, 0.8 * tint.g);", 0.2f},
              {"a discard", "if (tint.g < 0.5) discard; color = vec4(1, 0, 0, 0.8 * tint.a);", 0}};

START_TEST(a_material_with_another_alpha_shares_nothing)
{
    Rig *rig = open_spied();
    pane(rig, 2, RGBA(0), red);
    int alone = spy.links;
    Thing other = pane(rig, 3, RGBA(1, 0.25f, 1, 1), unlike[_i].code);
    ck_assert_int_eq(spy.links, alone);
    assert_rgb(rig_centre(rig, rig_draw(rig, OIT_SLICED, &other, 1)), unlike[_i].alpha, 0, 0);
    rig_close(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, alike_materials_link_less_and_keep_their_own_values);
    tcase_add_test(tests, shared_programs_outlive_the_first_material_and_the_context);
    add_table_test(tests, a_material_with_another_alpha_shares_nothing, unlike);
}
