#version 300 es
// glTF's metallic-roughness or specular-glossiness material, under one sun and a sky. The output
// is linear.
#include "base_color.glsl"

uniform vec3 u_eye;

uniform vec3 sunDirection; // toward the sun
uniform vec3 sunColor;
uniform vec3 skyColor;
uniform vec3 groundColor;

#ifdef SPECULAR_GLOSSINESS
uniform vec3 specularFactor;
uniform float glossinessFactor;
#else
uniform float metallicFactor;
uniform float roughnessFactor;
#endif
uniform vec3 emissiveFactor;
#ifdef SPECULAR_GLOSSINESS_UV
uniform sampler2D specularGlossinessTexture;
#endif
#ifdef METALLIC_ROUGHNESS_UV
uniform sampler2D metallicRoughnessTexture;
#endif
#ifdef NORMAL_UV
uniform sampler2D normalTexture;
uniform float normalScale;
#endif
#ifdef OCCLUSION_UV
uniform sampler2D occlusionTexture;
uniform float occlusionStrength;
#endif
#ifdef EMISSIVE_UV
uniform sampler2D emissiveTexture;
#endif
#ifdef IOR
uniform float ior;
#else
const float ior = 1.5;
#endif
#ifdef TRANSMISSION
#include "transmission.glsl"
#endif

vec3 unitOrZero(vec3 v) {
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
    return v / max(length(v), 0.5);
}

// Tangents come from derivatives, so a mesh needs none.
vec3 surfaceNormal(vec3 view) {
    vec3 across = dFdx(v_position), up = dFdy(v_position);
    vec3 facet = unitOrZero(cross(unitOrZero(across), unitOrZero(up)));
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 normal = dot(v_normal, v_normal) > 1e-8 ? normalize(v_normal)
                                                 : facet * (dot(facet, view) < 0.0 ? -side : side);
#ifdef NORMAL_UV
    vec2 uv = NORMAL_UV, uvAcross = dFdx(uv), uvUp = dFdy(uv);
    float turn = sign(uvAcross.x * uvUp.y - uvAcross.y * uvUp.x);
    vec3 tangent = turn * (across * uvUp.y - up * uvAcross.y);
    // A normal map's green points up the image, which is toward smaller v.
    vec3 bitangent = turn * (across * uvUp.x - up * uvAcross.x);
    vec3 bump = (2.0 * texture(normalTexture, uv).xyz - 1.0) * vec3(normalScale, normalScale, 1.0);
    normal = unitOrZero(bump.x * unitOrZero(tangent - normal * dot(normal, tangent)) +
                        bump.y * unitOrZero(bitangent - normal * dot(normal, bitangent)) +
                        bump.z * normal);
#endif
    return normal * side;
}

vec3 surroundings(vec3 direction, float blur) {
    return mix(groundColor, skyColor, smoothstep(-blur, blur, direction.y));
}

// GGX with height-correlated Smith masking, times pi.
float highlight(float roughness, float toHalfway, float toSun, float toEye) {
    float width = max(roughness * roughness, 0.004), squared = width * width;
    float spread = toHalfway * toHalfway * (squared - 1.0) + 1.0;
    float masking = toSun * sqrt(mix(toEye * toEye, 1.0, squared)) +
                    toEye * sqrt(mix(toSun * toSun, 1.0, squared));
    return 0.5 * squared / max(spread * spread * masking, 1e-12);
}

vec3 schlick(vec3 headOn, vec3 grazing, float cosine) {
    return mix(headOn, grazing, pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0));
}

void main() {
    vec4 base = baseColor();
#ifdef SPECULAR_GLOSSINESS
    vec4 finish = vec4(specularFactor, glossinessFactor);
#ifdef SPECULAR_GLOSSINESS_UV
    finish *= texture(specularGlossinessTexture, SPECULAR_GLOSSINESS_UV);
#endif
    float roughness = 1.0 - finish.a;
    vec3 headOn = finish.rgb;
    vec3 albedo = base.rgb * (1.0 - max(finish.r, max(finish.g, finish.b)));
#else
    vec2 finish = vec2(roughnessFactor, metallicFactor);
#ifdef METALLIC_ROUGHNESS_UV
    finish *= texture(metallicRoughnessTexture, METALLIC_ROUGHNESS_UV).gb;
#endif
    float roughness = finish.x;
    float contrast = (ior - 1.0) / (ior + 1.0);
    vec3 headOn = mix(vec3(contrast * contrast), base.rgb, finish.y);
    vec3 albedo = base.rgb * (1.0 - finish.y);
#endif
    float occlusion = 1.0;
#ifdef OCCLUSION_UV
    occlusion = mix(1.0, texture(occlusionTexture, OCCLUSION_UV).r, occlusionStrength);
#endif
    vec3 emission = emissiveFactor;
#ifdef EMISSIVE_UV
    emission *= texture(emissiveTexture, EMISSIVE_UV).rgb;
#endif

    vec3 view = unitOrZero(u_eye - v_position), normal = surfaceNormal(view);
    vec3 sun = unitOrZero(sunDirection), halfway = unitOrZero(sun + view);
    float toSun = max(dot(normal, sun), 0.0), toEye = clamp(abs(dot(normal, view)), 1e-4, 1.0);
    vec3 reflectance = schlick(headOn, max(vec3(1.0 - roughness), headOn), toEye);
    vec3 entering = albedo * (1.0 - reflectance);
    vec3 diffuse = entering * (sunColor * toSun + occlusion * surroundings(normal, 1.0));
    vec3 specular =
        occlusion * reflectance * surroundings(reflect(-view, normal), 0.05 + roughness) +
        sunColor * toSun * schlick(headOn, vec3(1.0), dot(view, halfway)) *
            highlight(roughness, max(dot(normal, halfway), 0.0), toSun, toEye);

#ifndef TRANSMISSION
    color = vec4(diffuse + specular + emission, base.a);
#else
    float share = transmission();
    transmit(diffuse * (1.0 - share) + specular + emission, share * entering, base.a,
             pathInside(view, normal), roughness);
#endif
}
