// KHR_materials_transmission and KHR_materials_volume, for lit.frag.
uniform float transmissionFactor;
#ifdef TRANSMISSION_UV
uniform sampler2D transmissionTexture;
#endif
#ifdef VOLUME
uniform mat4 u_model;
uniform float thicknessFactor;
uniform vec3 attenuationColor;
uniform float attenuationDistance;
#endif
#ifdef THICKNESS_UV
uniform sampler2D thicknessTexture;
#endif
#if defined(REFRACTS)
uniform mat4 u_view;
uniform mat4 u_projection;
#include "refraction.glsl"
#elif defined(TINTED)
layout(location = 0, index = 1) out vec4 through;
#endif

float transmission() {
#ifdef TRANSMISSION_UV
    return transmissionFactor * texture(transmissionTexture, TRANSMISSION_UV).r;
#else
    return transmissionFactor;
#endif
}

// The way that the ray takes inside. The face where it enters accounts for all of it.
vec3 pathInside(vec3 view, vec3 normal) {
#ifdef VOLUME
    float thickness = gl_FrontFacing ? thicknessFactor : 0.0;
#ifdef THICKNESS_UV
    thickness *= texture(thicknessTexture, THICKNESS_UV).g;
#endif
    // Thickness is in the mesh's own units.
    vec3 heading = refract(-view, dot(normal, view) < 0.0 ? -normal : normal, 1.0 / ior);
    vec3 x = u_model[0].xyz, y = u_model[1].xyz, z = u_model[2].xyz;
    vec3 inMesh = vec3(dot(heading, x) / dot(x, x), dot(heading, y) / dot(y, y), dot(heading, z) / dot(z, z));
    return heading * (thickness / max(length(inMesh), 1e-18));
#else
    return vec3(0.0);
#endif
}

// Writes the outputs of a surface that gives `light`, passes `passing`, and is there by `alpha`.
void transmit(vec3 light, vec3 passing, float alpha, vec3 path, float roughness) {
#ifdef VOLUME
    passing *= pow(max(attenuationColor, 1e-6), vec3(length(path) / attenuationDistance));
#endif
#if defined(REFRACTS)
    vec2 shift = shiftInPicture(u_projection * u_view, v_position, path);
    color = vec4(light, 0.0) + seenThroughGlass(passing, shift, roughness, ior);
#else
    color = vec4(light, 1.0 - (passing.r + passing.g + passing.b) / 3.0);
#endif
#if defined(MASK_CUTOFF)
    if (alpha < MASK_CUTOFF)
        discard;
#elif defined(BLEND)
    color *= alpha;
    passing = mix(vec3(1.0), passing, alpha);
#endif
#if defined(TINTED) && !defined(REFRACTS)
    through = vec4(passing, 1.0);
#endif
}
