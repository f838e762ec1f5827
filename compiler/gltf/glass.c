/* A model's glass, drawn in the cheapest way that is right for it:
 *
 *     thick or rough    a separator, which bends and blurs what is behind it
 *     coloured          a tinted layer
 *     neither           a grey layer */
#include "glsl/program.h"
#include "gltf/surface.h"

#include <math.h>

#define VOLUME "extensions.KHR_materials_volume."

static const double usual_ior = 1.5;
static const double least_visible_roughness = 0.05; /* which blurs by under a pixel */

static const TextureSlot transmission_slot = {
    TRANSMISSION "transmissionTexture", "transmissionTexture", "TRANSMISSION_UV", .srgb = false};
static const TextureSlot thickness_slot = {VOLUME "thicknessTexture", "thicknessTexture",
                                           "THICKNESS_UV", .srgb = false};

/* Sets `colored` if the medium absorbs the channels differently. */
static bool add_volume(SurfaceBuilder *builder, double thickness, bool *colored)
{
    double color[3] = {1, 1, 1},
           distance = json_number(builder->json, VOLUME "attenuationDistance", 0);
    if (distance > 0)
        json_read_vector(builder->json, VOLUME "attenuationColor", color);
    for (int i = 0; i < 3; i++)
        color[i] = fmin(fmax(color[i], 0), 1);
    *colored |= color[0] != color[1] || color[1] != color[2];
    surface_define(builder, "VOLUME", "1");
    surface_add_factor(builder, "thicknessFactor", thickness);
    surface_add_numbers(builder, "attenuationColor", color, 3, true);
    surface_add_factor(builder, "attenuationDistance", distance > 0 ? distance : 1);
    return surface_add_texture(builder, &thickness_slot);
}

static bool can_refract(const SurfaceBuilder *builder)
{
    Session *session = builder->model->session;
    if (!(session_targets(session) & 1u << OIT_TARGET_ES100))
        return true;
    report(session, OITC_WARNING, model_place(builder->model, builder->json),
           "es100 cannot draw a separator, so this material tints but does not bend or blur; "
           "compile the other targets apart from it to keep that");
    return false;
}

bool surface_add_glass(SurfaceBuilder *builder, bool colored, double roughness)
{
    Material *material = builder->material;
    double ior = json_number(builder->json, "extensions.KHR_materials_ior.ior", usual_ior);
    /* 0 stands for an infinite index; none lies between that and 1. */
    ior = ior == 0 ? 1e6 : fmax(ior, 1);
    if (ior != usual_ior) {
        surface_define(builder, "IOR", "1");
        surface_add_factor(builder, "ior", ior);
    }
    double factor = surface_fraction(builder, TRANSMISSION "transmissionFactor", 0);
    if (factor == 0)
        return true;
    /* The shader then applies the alpha mode itself, as its output's alpha is what light is
     * blocked.
     */
    surface_define(builder, "TRANSMISSION", "1");
    if (material->blending == BLENDING_MASKED)
        surface_define(builder, "MASK_CUTOFF",
                       float_literal(builder->arena, material->alpha_cutoff));
    if (material->blending == BLENDING_ALPHA)
        surface_define(builder, "BLEND", "1");
    double thickness = json_number(builder->json, VOLUME "thicknessFactor", 0);
    if (thickness > 0 && !add_volume(builder, thickness, &colored))
        return false;
    if (colored)
        surface_define(builder, "TINTED", "1");
    material->transmissive = true;
    material->separator =
        ior > 1 && (thickness > 0 || roughness > least_visible_roughness) && can_refract(builder);
    material->blending = colored && !material->separator ? BLENDING_TINTED : BLENDING_PREMULTIPLIED;
    surface_add_factor(builder, "transmissionFactor", factor);
    return surface_add_texture(builder, &transmission_slot);
}
